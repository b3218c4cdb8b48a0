// A part of the plane as a rectangle of an SVG picture, with y upward.
import { type Extent, extentOf, ringsOf } from "../planar/rings.js";
import type { Configuration, Point2, Polygon, Ring } from "../planar/types.js";

export type Attributes = Readonly<Record<string, string | number>>;

/** Keeps text as text, and drops what XML has no way to hold. */
function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[<>&"]/g, (mark: string): string => `&#${mark.charCodeAt(0)};`);
}

function round(pixels: number): number {
  return Math.round(100 * pixels) / 100;
}

export function element(name: string, attributes: Attributes, text: string = ""): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]: [string, string | number]): string =>
      ` ${key}="${typeof value === "number" ? round(value) : escapeXml(value)}"`,
  );
  return `<${name}${pairs.join("")}${text ? `>${escapeXml(text)}</${name}>` : "/>"}`;
}

function placeRing(ring: Ring, [x, y, angle]: Configuration): Ring {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ring.map(([u, v]: Point2): Point2 => [x + cos * u - sin * v, y + sin * u + cos * v]);
}

export function extentOfPolygons(polygons: readonly Polygon[], places: readonly Configuration[]): Extent {
  const outlines = polygons.map((polygon: Polygon): Ring => ringsOf(polygon)[0]);
  return extentOf(
    places.flatMap((at: Configuration): Point2[] => outlines.flatMap((ring: Ring): Ring => placeRing(ring, at))),
  );
}

export class View {
  readonly height: number;
  readonly #scale: number;
  readonly #extent: Extent;
  readonly #left: number;
  readonly #top: number;

  /** The extent is centred across `width`, and no taller than `maxHeight`. */
  constructor(extent: Extent, left: number, top: number, width: number, maxHeight: number) {
    const [wide, high] = [extent.maxX - extent.minX, extent.maxY - extent.minY];
    this.#scale = Math.min(width / wide, maxHeight / high);
    this.#extent = extent;
    this.#left = left + (width - this.#scale * wide) / 2;
    this.#top = top;
    this.height = this.#scale * high;
  }

  pixel(point: ArrayLike<number>): Point2 {
    const { minX, maxY } = this.#extent;
    return [round(this.#left + this.#scale * (point[0] - minX)), round(this.#top + this.#scale * (maxY - point[1]))];
  }

  line(points: readonly ArrayLike<number>[]): string {
    return `M${points.map((point: ArrayLike<number>): string => this.pixel(point).join(" ")).join("L")}`;
  }

  polygons(polygons: readonly Polygon[], at: Configuration, style: Attributes): string[] {
    return polygons.map((polygon: Polygon): string => {
      const rings = ringsOf(polygon).map((ring: Ring): string => `${this.line(placeRing(ring, at))}Z`);
      return element("path", { d: rings.join(""), "fill-rule": "evenodd", ...style });
    });
  }

  /** The union of cells, seen along the axis of angles. */
  cells(cells: readonly { min: ArrayLike<number>; max: ArrayLike<number> }[], style: Attributes): string {
    const boxes = new Set<string>();
    for (const { min, max } of cells) {
      const [[left, bottom], [right, top]] = [this.pixel(min), this.pixel(max)];
      boxes.add(`M${left} ${top}H${right}V${bottom}H${left}Z`);
    }
    return element("path", { d: [...boxes].join(""), ...style });
  }
}
