import { html } from "@unclash/viewer/dom";

export interface Messages {
  readonly element: HTMLElement;
  say(message: string): void;
  complain(error: unknown): void;
  clear(): void;
}

const NEWS_MILLISECONDS = 7000;

/** One message at a time. They are text nodes, so a file's name stays text. */
export function createMessages(): Messages {
  const element = html("div", { class: "messages", "aria-live": "polite" });
  const show = (text: string, attributes: Record<string, string>): HTMLElement => {
    const close = html("button", { type: "button", "aria-label": "Dismiss" }, "×");
    const message = html("div", attributes, html("p", {}, text), close);
    close.addEventListener("click", () => message.remove());
    element.replaceChildren(message);
    return message;
  };
  return {
    element,
    say(text) {
      const message = show(text, { class: "message" });
      setTimeout(() => message.remove(), NEWS_MILLISECONDS);
    },
    complain(error) {
      show(error instanceof Error ? error.message : String(error), { class: "message error", role: "alert" });
    },
    clear: () => element.replaceChildren(),
  };
}
