// The features of a regression, as TypeScript knows them.
import type { NumericName, Points, RowOf } from "../../data/types.js";

type TextName<Row> = string &
  {
    [Name in keyof Row]-?: [Extract<Row[Name], string>] extends [never] ? never : Name;
  }[keyof Row];

/** The names of a row's fields that may hold numbers, times or text. */
export type FeatureName<Row> = NumericName<Row> | TextName<Row>;

/** Those of some features that surely hold text. */
export type TextAmong<Row, Feature extends string> = Exclude<Feature, NumericName<Row>>;

/** Asks of a row that it has the features, with numbers in all but those of text. */
export type RowWith<Row, Feature extends string, Text extends string> = string extends Feature
  ? unknown
  : [keyof Row] extends [never] // rows of no known type
    ? unknown
    : [Lacking<Row, Feature, Text>] extends [never]
      ? unknown
      : { lacksTheColumn: Lacking<Row, Feature, Text> };

type Lacking<Row, Feature extends string, Text extends string> =
  Exclude<Feature, FeatureName<Row>> | Exclude<Exclude<Feature, Text>, NumericName<Row>>;

/** The same for a table. Points without names need nothing more. */
export type TableWith<Data, Feature extends string, Text extends string> = [Data] extends [Points]
  ? unknown
  : RowWith<RowOf<Data>, Feature, Text>;

/** One record, as opposed to a table of them. */
export type OneRecord<Row> = {
  [Name in keyof Row]: Row[Name] extends string | Date
    ? Row[Name]
    : Row[Name] extends ArrayLike<unknown> | Iterable<unknown> | ((...args: never) => unknown)
      ? never
      : Row[Name];
};
