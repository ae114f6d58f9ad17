// From ISO 4217, as the API counts minor units. `Intl` has the digits of everyday use instead.
const NO_DECIMALS = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF";
const THREE_DECIMALS = "BHD IQD JOD KWD LYD OMR TND";

const exponent = (currency: string) =>
  NO_DECIMALS.includes(currency) ? 0 : THREE_DECIMALS.includes(currency) ? 3 : 2;

/** A decimal in major units, with all its digits. `Intl` formats a string without a float. */
export function price(decimal: string, currency: string) {
  return new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    minimumFractionDigits: exponent(currency),
    maximumFractionDigits: 20,
  }).format(decimal as `${number}`);
}

/** An amount in minor units. Past 2^53 the browser's JSON has rounded it, and it says so. */
export function money(minor: number, currency: string) {
  const text = price(`${BigInt(minor)}E-${exponent(currency)}`, currency);
  return Number.isSafeInteger(minor) ? text : `≈${text}`;
}

/** What models cost, which comes in millionths of a dollar. */
export const dollars = (micros: number) => price(`${micros}E-6`, "USD");
