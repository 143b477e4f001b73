// Words that tell a header from a title or from data. None of them decides without the row's cells.

/** What the rows of a table commonly are, and so the name of its first column. */
export const SUBJECT =
  /^((\w+[ _])?(name|code|id)|country|region|state|city|area|store|shop|branch|product|item|category|company|customer|student|person|team|department|label|group|land|pays|país|nom|nombre|filiale|produkt|姓名|名称|国家|地区)$/i;

export const isUsualName = (name = ""): boolean =>
  SUBJECT.test(name) || /^(year|quarter|month|week|day|date|time)$/i.test(name);

/** The label of a detail above a table, as in "Exported,2024-01-31". */
export const DETAIL =
  /:$|^(year|date|period|month|as of|version|rows|records|source|title|author|units?|notes?|(last )?updated|jahr|datum|stand|quelle)$|\b(report|export(ed)?|generated|created)\b/i;

/** What people type where a number is lacking. */
export const LACKING =
  /^(absent|missing|none|unknown|pending|error|tb[acd]|n\.? ?[ad]\.?|no data|not \w+|fehlt|k\. ?a\.)$/i;

const ID_NAME =
  /^(t?id|n[or]\.?|#|index|date)$|^(basket|transaction|order|invoice|receipt|unnamed|订单)/i;

/** Whether a column of this name tells baskets apart, as "SaleID" does and "squid" does not. */
export const isIdName = (name: string): boolean =>
  ID_NAME.test(name) || /[ _]id$|[a-z _]I[Dd]$/.test(name);

/** A column that is there for people, and takes no part in an analysis. */
export const REMARK = /^(remarks?|comments?|notes?|timestamp)$/i;
