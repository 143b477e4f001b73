// The textbook forms of Lloyd's iteration and the silhouette.

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const squaredDistance = (a: number[], b: number[]) =>
  sum(a.map((value, j) => (value - b[j]) ** 2));

export function nearest(point: number[], centers: number[][]): number {
  const distances = centers.map((center) => squaredDistance(point, center));
  return distances.indexOf(Math.min(...distances));
}

/** Taken about the first point, which keeps the digits at any offset. */
export function meanOf(points: number[][], weights = points.map(() => 1)): number[] {
  const total = sum(weights);
  return points[0].map(
    (first, j) => first + sum(points.map((point, i) => weights[i] * (point[j] - first))) / total,
  );
}

/** An empty cluster's centre moves to the point that is furthest from the centres. */
function assign(points: number[][], centers: number[][]): { labels: number[]; refilled: boolean } {
  for (let refilled = false; ; refilled = true) {
    const labels = points.map((point) => nearest(point, centers));
    const empty = [...centers.keys()].filter((c) => !labels.includes(c));
    if (empty.length === 0) return { labels, refilled };
    let gaps = points.map((point, i) => squaredDistance(point, centers[labels[i]]));
    for (const c of empty) {
      centers[c] = points[gaps.indexOf(Math.max(...gaps))];
      gaps = gaps.map((gap, i) => Math.min(gap, squaredDistance(points[i], centers[c])));
    }
  }
}

export function plainLloyd(points: number[][], init: number[][], maxIterations = 300) {
  let centers = [...init];
  let { labels } = assign(points, centers);
  let iterations = 0;
  for (let changed = true; changed && iterations < maxIterations; iterations++) {
    centers = centers.map((_, c) => meanOf(points.filter((_, i) => labels[i] === c)));
    const next = assign(points, centers);
    changed = next.refilled || next.labels.some((label, i) => label !== labels[i]);
    labels = next.labels;
  }
  const inertia = sum(points.map((point, i) => squaredDistance(point, centers[labels[i]])));
  return { labels, centers, iterations, inertia };
}

const dot = (a: number[], b: number[]) => sum(a.map((value, j) => value * b[j]));

export const METRICS = {
  euclidean: (a: number[], b: number[]) => Math.sqrt(squaredDistance(a, b)),
  sqeuclidean: squaredDistance,
  manhattan: (a: number[], b: number[]) => sum(a.map((value, j) => Math.abs(value - b[j]))),
  cosine: (a: number[], b: number[]) =>
    a === b ? 0 : 1 - dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)),
};

/** In kilometres, between places given as latitude and longitude. */
export function haversine([lat, lon]: number[], [otherLat, otherLon]: number[]): number {
  const sine = (degrees: number) => Math.sin((degrees * Math.PI) / 180);
  const across = sine(90 - lat) * sine(90 - otherLat) * sine((lon - otherLon) / 2) ** 2;
  return 2 * 6371.0088 * Math.asin(Math.sqrt(sine((lat - otherLat) / 2) ** 2 + across));
}

export function plainSilhouette(
  points: number[][],
  labels: number[],
  distance = METRICS.euclidean,
  step = 1,
) {
  const groups = [...new Set(labels)].map((label) => ({
    label,
    members: points.filter((_, i) => labels[i] === label),
  }));
  return points.flatMap((point, i) => {
    if (i % step !== 0) return [];
    let a = 0;
    let b = Infinity;
    for (const { label, members } of groups) {
      const total = sum(members.map((member) => distance(point, member)));
      if (label === labels[i]) a = total / (members.length - 1);
      else b = Math.min(b, total / members.length);
    }
    return (b - a) / Math.max(a, b) || 0;
  });
}
