export type { Contact } from "@unclash/narrowphase";
export { type ContactOptions, contacts } from "./contacts.js";
