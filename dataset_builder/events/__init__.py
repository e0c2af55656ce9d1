"""The open corpus: key events on public-domain novels, stored without the novels' text."""
