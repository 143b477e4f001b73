/** The file of examples/ for each analysis. */
export const EXAMPLES = {
  fit: "us-population.csv",
  cluster: "melons.csv",
  rules: "baskets.csv",
  rank: "teachers.json",
};

export type Analysis = keyof typeof EXAMPLES;
