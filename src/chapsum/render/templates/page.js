document.getElementById("contents").open = matchMedia("(min-width: 62rem)").matches;

// Not every browser unfolds what a link points into, and none moves the focus onto a link there.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const folded = target?.closest("details") ?? target?.querySelector("details.pair");
  if (folded) folded.open = true;
  return target;
}
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.getAttribute("href"));
});
addEventListener("hashchange", () => {
  reveal(location.hash)?.querySelector(":scope > a")?.focus({ preventScroll: true });
});
reveal(location.hash)?.scrollIntoView();
