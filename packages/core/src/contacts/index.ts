export type { Contact } from "@unclash/narrowphase/internal";
export { type ContactOptions, contacts } from "./contacts.js";
