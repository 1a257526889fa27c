// Not a module, so that it runs before the first paint.
const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? (prefersDark ? "dark" : "light");

document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.id === "theme") {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    localStorage.setItem("theme", theme);
  }
});
