// What a scene gives the shell, and what it gets. A scene is a folder of src/scenes whose index.ts exports `scene`.

export interface SceneEntry {
  /** Its place in the navigation, lowest first. The first is the front page. */
  readonly order: number;
  readonly title: string;
  /** One or two sentences under the title. */
  readonly summary: string;
  /** The lines that do it, true of the public API. Eight lines of 85 characters show without scrolling. */
  readonly code: string;
  /** Keys and gestures, and what each does. Seven show without scrolling. */
  readonly keys: readonly (readonly [input: string, effect: string])[];
  /** A dynamic import, so that only the open scene is downloaded. The scene is ready once `mount` has settled. */
  load(): Promise<{ mount(context: SceneContext): void | Promise<void> }>;
}

export interface SceneContext {
  /** The picture's area. It takes the keyboard's focus. */
  readonly view: HTMLElement;
  /** For groups of controls. */
  readonly panel: HTMLElement;
  /** Aborted when the user leaves. Both elements are then thrown away, with their listeners. */
  readonly signal: AbortSignal;
  /** Shows a message over the picture, as plain text, in place of the last. */
  say(message: string): void;
  /** Shows an error until it is dismissed or replaced. Uncaught errors and rejections end up here too. */
  complain(error: unknown): void;
  clearMessage(): void;
  /** Replaces the code, to follow the controls. */
  showCode(code: string): void;
  /** Keys pressed while the picture has the focus. Return true for one that was used. */
  onKey(handler: (event: KeyboardEvent) => boolean): void;
  /** Takes the files that are dropped on the page. */
  onFiles(handler: (files: File[]) => void | Promise<void>): void;
}
