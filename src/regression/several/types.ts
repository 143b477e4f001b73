// The features of a regression, as TypeScript knows them.
import type { NumericName, Points, RowOf } from "../../data/types.js";

/** The names of a row's fields that may hold numbers, times or text. */
export type FeatureName<Row> = NumericName<Row> | TextAmong<Row, string & keyof Row>;

/** Those of some features that may hold text. */
export type TextAmong<Row, Feature extends string> = string &
  {
    [Name in Feature]: Name extends keyof Row
      ? unknown extends Row[Name]
        ? Name
        : [Extract<Row[Name], string>] extends [never]
          ? never
          : Name
      : Name;
  }[Feature];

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
export type OneRecord<Row> = Row extends readonly unknown[] | ArrayBufferView
  ? never
  : {
      [Name in keyof Row]: Row[Name] extends string | Date
        ? Row[Name]
        : Row[Name] extends ArrayLike<unknown> | Iterable<unknown> | ((...args: never) => unknown)
          ? never
          : Row[Name];
    };
