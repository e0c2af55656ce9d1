// Not every browser unfolds what a link points into, and none moves the focus onto a link there.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  let folded = target?.querySelector(":scope > .fold") ?? target?.closest("details");
  for (; folded; folded = folded.parentNode.closest("details")) folded.open = true;
  return target;
}
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.getAttribute("href"));
});
addEventListener("hashchange", () => {
  reveal(location.hash)?.querySelector(":scope > a")?.focus({ preventScroll: true });
});
