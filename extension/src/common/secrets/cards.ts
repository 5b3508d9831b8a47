// Recognises payment card numbers.

const MAX_GROUPS = 5;

/** Whether the digits have a payment card's length, first digit and check digit. */
export function isCardNumber(digits: string): boolean {
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return weighted.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

/** The card numbers in a text, whole or in groups, as digits. */
export function cardNumbersIn(text: string): string[] {
  return (text.match(/\b\d{3,}(?:[ -]\d{3,})*\b/g) ?? []).flatMap((run) =>
    run
      .split(/[ -]/)
      .flatMap((_, first, groups) =>
        Array.from({ length: Math.min(MAX_GROUPS, groups.length - first) }, (_, more) =>
          groups.slice(first, first + more + 1).join(''),
        ),
      )
      .filter(isCardNumber),
  );
}

/** For a number of a card's length: its digits in a card's groups, once with each common separator. */
export function punctuatedAsCard(value: string): string[] {
  const digits = value.replace(/[ -]/g, '');
  if (!/^\d{14,19}$/.test(digits)) return [];
  const groups = digits.match(digits.length < 16 ? /^.{4}|.{1,6}/g : /.{1,4}/g) ?? [];
  return [...'.·•/,;|_'].map((mark) => groups.join(mark));
}
