// Written out, because starting Intl.NumberFormat takes a tenth of the time to the first plot.

const withMinus = (text: string) => text.replaceAll("-", "−");

export function formatCount(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Three significant digits. */
export function formatNumber(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 0.001 || size >= 1e6) return withMinus(value.toExponential(1).replace("+", ""));
  return withMinus(size >= 999.5 ? formatCount(Math.round(value)) : value.toPrecision(3));
}

/** Never rounded up to 100%, which would claim that every point is right. */
export function formatShare(share: number | null | undefined): string {
  if (share === null || share === undefined) return "–";
  return `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;
}

export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 0.001 || size >= 1e12)) return withMinus(value.toExponential(0).replace("+", ""));
  const thousands = size < 1e4 ? 0 : Math.floor(Math.log10(size) / 3);
  return withMinus(`${Number((value / 1000 ** thousands).toPrecision(6))}${["", "K", "M", "B"][thousands]}`);
}

export const capitalized = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

/** Two significant digits, for where room is short. */
export function formatBrief(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 0.01 || size >= 1e4) return withMinus(value.toExponential(0).replace("+", ""));
  return withMinus(value.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0));
}
