import { html } from "@unclash/viewer/dom";

const TOKEN =
  /(?<comment>\/\/.*)|(?<string>"[^"\n]*")|\b(?<keyword>import|from|const|let|await|async|for|of|if|else|new|while|return|true|false)\b|\b(?<number>\d[\d._]*)\b|(?<call>\w+(?=\())|\w+|\W/g;

function highlight(code: string): (HTMLElement | string)[] {
  return [...code.matchAll(TOKEN)].map(({ 0: text, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? html("span", { class: kind }, text) : text;
  });
}

export function createCodeBlock(first: string): { element: HTMLElement; show(code: string): void } {
  const lines = html("code", {});
  const copy = html("button", { type: "button" }, "Copy");
  const show = (code: string): void => {
    lines.replaceChildren(...highlight(code.trim()));
    copy.textContent = "Copy";
  };
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(lines.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      // The clipboard needs a secure origin and permission. Selecting the text needs neither.
      getSelection()?.selectAllChildren(lines);
    }
  });
  show(first);
  const element = html("section", { class: "code", "aria-label": "Code" }, html("pre", { tabindex: "0" }, lines), copy);
  return { element, show };
}
