const LATITUDE = /^lat(itude)?$/i;
const LONGITUDE = /^(lon|lng|long|longitude)$/i;

/** If two columns are named as a latitude and a longitude, the place of the former; else -1. */
export function latitudeAmong(names: readonly string[]): number {
  const isPlace = names.length === 2 && names.some((name) => LONGITUDE.test(name));
  return isPlace ? names.findIndex((name) => LATITUDE.test(name)) : -1;
}
