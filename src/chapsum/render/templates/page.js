const contents = document.getElementById("contents");
const besideThePage = matchMedia("(min-width: 62rem)");
(besideThePage.onchange = () => (contents.open = besideThePage.matches))();
addEventListener("click", (event) => {
  if (!besideThePage.matches && !event.target.closest("#contents summary")) contents.open = false;
});

const unfoldAll = () => document.querySelectorAll(".fold").forEach((fold) => (fold.open = true));
document.getElementById("unfold")?.addEventListener("click", unfoldAll);
addEventListener("beforeprint", unfoldAll);
reveal(location.hash)?.scrollIntoView();
