import { BoxGeometry, Mesh } from "three";
import { distance } from "unclash/three";

export function threeAnswer() {
  const [a, b] = [new Mesh(new BoxGeometry()), new Mesh(new BoxGeometry())];
  a.position.x = 5;
  return distance(a, b).distance;
}
