for (const button of document.querySelectorAll("button[data-line]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(button.dataset.line);
      button.textContent = button.dataset.done;
    } catch {
      getSelection().selectAllChildren(button.previousElementSibling);
      button.textContent = button.dataset.failed;
    }
    setTimeout(() => (button.textContent = label), 2000);
  });
}

for (const link of document.querySelectorAll("a[href^='#finding-']")) {
  link.addEventListener("click", () => {
    let node = document.querySelector(link.getAttribute("href"));
    while ((node = node.parentElement.closest("details"))) node.open = true;
  });
}
