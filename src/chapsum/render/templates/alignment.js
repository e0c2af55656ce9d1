const markOf = (link) => document.getElementById(link.hash.slice(1));

function drawLinks(panes) {
  const gutter = panes.querySelector(".links");
  const { top, width, height } = gutter.getBoundingClientRect();
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return box.top + box.height / 2 - top;
  };
  const paths = ["", ""];
  for (const link of panes.querySelectorAll(".summaries a")) {
    const [from, to] = [middle(link.parentNode), middle(markOf(link))];
    const chosen = [link.parentNode, markOf(link)].every((end) => end.classList.contains("chosen"));
    const inView = [from, to].filter((y) => y >= 0 && y <= height).length;
    if (inView >= (chosen ? 1 : 2)) {
      paths[Number(chosen)] += `M0 ${from}C${width / 2} ${from} ${width / 2} ${to} ${width} ${to}`;
    }
  }
  paths.forEach((path, index) => gutter.children[index].setAttribute("d", path));
}

function choose(event) {
  const panes = event.target.closest(".panes");
  const picked = panes && event.target.closest("a, mark[id], .summaries p:not(.unlinked)");
  if (!picked) return;
  event.preventDefault();
  const fromChapter = picked.matches("mark");
  const links = [...panes.querySelectorAll(".summaries a")].filter((link) =>
    fromChapter ? markOf(link) === picked : picked.contains(link));
  panes.querySelectorAll(".pane .chosen").forEach((end) => end.classList.remove("chosen"));
  for (const link of links) [link.parentNode, markOf(link)].forEach((end) => end.classList.add("chosen"));
  const partner = fromChapter ? links[0].parentNode : markOf(links[0]);
  const pane = partner.closest(".pane");
  pane.scrollTop = partner.offsetTop - Math.max(0, pane.clientHeight - partner.offsetHeight) / 3;
  panes.parentNode.scrollIntoView({ block: "nearest" });
  drawLinks(panes);
}

const drawOpen = () => document.querySelectorAll("[open] .panes").forEach(drawLinks);
addEventListener("click", choose);
addEventListener("keydown", (event) => event.key === "Enter" && choose(event));
for (const kind of ["scroll", "toggle", "resize"]) addEventListener(kind, drawOpen, true);
drawOpen();
