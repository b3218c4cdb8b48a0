/// <reference types="vite/client" />
import { html } from "@unclash/viewer/dom";
import { openScene } from "./shell/open-scene.js";
import type { SceneEntry } from "./shell/scene.js";

const scenes = Object.entries(import.meta.glob<SceneEntry>("./scenes/*/index.ts", { eager: true, import: "scene" }))
  .map(([path, entry]) => {
    const name = path.split("/")[2];
    return { name, entry, link: html("a", { href: `#${name}` }, entry.title) };
  })
  .sort((a, b) => a.entry.order - b.entry.order);

let current: { name: string; visit: AbortController } | undefined;

function followAddress(): void {
  const { name, entry, link } = scenes.find((scene) => `#${scene.name}` === location.hash) ?? scenes[0];
  if (name === current?.name) return;
  current?.visit.abort();
  current = { name, visit: new AbortController() };
  document.title = `${entry.title} · Unclash playground`;
  for (const scene of scenes) scene.link.ariaCurrent = scene.link === link ? "page" : null;
  link.parentElement?.scrollTo({ left: link.offsetLeft - innerWidth / 2 + link.offsetWidth / 2 });
  const main = html("main", { "data-scene": name });
  document.querySelector("main")?.replaceWith(main);
  openScene(main, entry, current.visit.signal);
}

document.querySelector("nav")?.append(...scenes.map(({ link }) => link));
addEventListener("hashchange", followAddress);
followAddress();
