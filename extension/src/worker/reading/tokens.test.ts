import { createHash } from 'node:crypto';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, it } from 'vitest';
import { estimateTokens } from './tokens';

const digest = (n: number, encoding: 'hex' | 'base64') => createHash('sha256').update(`${n}`).digest(encoding);
const drawn = (n: number, first: number, range: number, length: number) =>
  String.fromCodePoint(
    ...Array.from({ length }, (_, i) => first + (Number.parseInt(digest(n * 99 + i, 'hex').slice(0, 6), 16) % range)),
  );

const COMMON: Record<string, (n: number) => string> = {
  rows: (n) => `  - row [ref=ab${n}]: ${n} | Customer ${n * 7} | $${n * 13}.50 | 2024-03-${n % 28} | Shipped`,
  controls: (n) =>
    `    - link "Pull requests" [ref=e${n}]\n    - checkbox "Remember this device" [checked] [ref=e${n}]`,
  english: () => '- text: The committee recommended that the remaining buildings be restored before the winter.',
  german: () => '- text: Die Geschäftsführung veröffentlicht sämtliche Zahlungsbedingungen spätestens im Frühjahr.',
  finnish: () => '- text: Järjestelmänvalvoja hyväksyy käyttöoikeuspyynnöt arkipäivisin kello kahdeksan jälkeen.',
  russian: () => '- text: Заказ будет доставлен в течение трёх рабочих дней после подтверждения оплаты.',
  greek: () => '- text: Η παραγγελία σας θα παραδοθεί εντός τριών εργάσιμων ημερών από την πληρωμή.',
  arabic: () => '- text: سيتم توصيل طلبك خلال ثلاثة أيام عمل بعد تأكيد الدفع.',
  hindi: () => '- text: भुगतान की पुष्टि के बाद आपका ऑर्डर तीन कार्य दिवसों में पहुँचा दिया जाएगा।',
  thai: () => '- text: คำสั่งซื้อของคุณจะถูกจัดส่งภายในสามวันทำการหลังจากยืนยันการชำระเงิน',
  vietnamese: () => '- text: Đơn hàng của bạn sẽ được giao trong vòng ba ngày làm việc sau khi xác nhận.',
  chinese: () => '- text: 确认付款后，您的订单将在三个工作日内送达。龍鳳呈祥，齋戒沐浴，鬱鬱蔥蔥。',
  japanese: () => '- text: お支払いの確認後、三営業日以内にご注文の商品をお届けします。',
  korean: () => '- text: 결제가 확인되면 영업일 기준 사흘 이내에 주문하신 상품이 배송됩니다.',
  code: (n) => `- text: if (!a[${n}]?.b && x_y >= 0) { return fn(...args).map((v) => \`\${v}\`); } // <br/>`,
  markdown: (n) => `| [Item ${n}](https://shop.example.com/items/${n}?sort=asc&page=2) | **${n}** | --- |`,
};

const DENSE: Record<string, (n: number) => string> = {
  hashes: (n) => `- text: ${digest(n, 'hex')}`,
  base64: (n) => `- text: ${digest(n, 'base64')}`,
  letters: (n) => `- text: ${drawn(n, 97, 26, 12)} ${drawn(n + 1, 97, 26, 5)} ${drawn(n, 65, 26, 8)}`,
  signs: (n) => `- text: ${drawn(n, 33, 15, 40)}`,
  emoji: (n) => `- text: ${drawn(n, 0x1f400, 400, 20)}`,
  'rare ideographs': (n) => `- text: ${drawn(n, 0x4e00, 20000, 30)}`,
  'rare syllables': (n) => `- text: ${drawn(n, 0xac00, 11000, 30)}`,
  amharic: (n) => `- text: ${drawn(n, 0x1200, 72, 30)}`,
};

function ratioOf(sample: (n: number) => string): number {
  const lines = Array.from({ length: 100 }, (_, n) => sample(n * 37));
  return (
    lines.reduce((sum, line) => sum + estimateTokens(`${line}\n`), 0) / encode(JSON.stringify(lines.join('\n'))).length
  );
}

describe('the estimate of tokens', () => {
  it.each(Object.entries({ ...COMMON, ...DENSE }))('does not fall short of o200k for %s', (_, sample) => {
    expect(ratioOf(sample)).toBeGreaterThan(0.95);
  });

  it.each(Object.entries(COMMON))('leaves at least half of the budget in use for %s', (_, sample) => {
    expect(ratioOf(sample)).toBeLessThan(2);
  });
});
