import { describe, expect, it } from 'vitest';
import { wordsOf } from '../../secrets/words';
import type { Clues } from './clues';
import { kindOf } from './kind';

function kind({ labels = '', names = '', around = '', ...rest }: Partial<Clues> & { around?: string }) {
  const plain = {
    type: 'text',
    autocomplete: '',
    placeholder: '',
    isNumeric: false,
    isObscured: false,
    isBoxInRow: false,
  };
  return kindOf({
    ...plain,
    maxLength: undefined,
    labels: wordsOf(labels),
    names: wordsOf(names),
    surroundings: () => wordsOf(around),
    ...rest,
  });
}

const cases = (list: string) => list.split(/\s*\|\s*/);

describe.each([
  [
    'password',
    'Password | Kennwort | Mot de passe | Contraseña | Hasło | Şifre | Пароль | パスワード | 비밀번호 | Mật khẩu | PIN',
    'user[passwd] | txtPwd | new_pass',
  ],
  [
    'one_time_code',
    `Verification code | Enter the 6-digit code | Code sent to your phone | Bestätigungscode | Code de vérification |
     Código de verificación | Код подтверждения | 验证码 | 認証コード | 인증번호 | Recovery code | Two-factor code |
     One-time password | Code from your email | Doğrulama kodu | Authentication code (expires in 5 minutes)`,
    'totpPin | app_otp | mfaCode | smsCode | 2fa | twoFactorCode',
  ],
  [
    'card_number',
    `Card number | Credit card | Kartennummer | Numéro de carte | N° de la carte | Número de tarjeta | Номер карты |
     カード番号 | 信用卡号 | Numer karty | Credit or debit card number | Gift card number`,
    'ccnum | cardNo | payment[cc_number] | pan',
  ],
  [
    'card_code',
    'CVV | CVC2 | Security code | Prüfnummer | Cryptogramme visuel | Código de segurança | 安全码',
    'cardCvv | x_card_code | cvv2',
  ],
  [
    undefined,
    `Name on card | Card expiry | ZIP code | Promo code | Country code | Password hint | Search passwords | Phone number |
     Email to reset your password | Passport number | Source code | Last 4 digits of card number | 9 digit ID number |
     Code postal | PIN code | Title`,
    'login_password_email | cardholderName | cc_exp_month | shipping | compass | postcode | hotpot',
  ],
])('%s', (expected, labels, names) => {
  it.each(cases(labels))('by the label %s', (label) => expect(kind({ labels: label })).toBe(expected));
  it.each(cases(names))('by the name %s', (name) => expect(kind({ names: name })).toBe(expected));
});

it('believes what the page declares, whatever the label says', () => {
  expect(kind({ labels: 'Search', isObscured: true })).toBe('password');
  expect(kind({ labels: 'Phone', autocomplete: 'one-time-code' })).toBe('one_time_code');
  expect(kind({ autocomplete: 'billing cc-number' })).toBe('card_number');
});

it('does not take a trick against autofill for a password', () => {
  expect(kind({ labels: 'Street', autocomplete: 'new-password' })).toBeUndefined();
});

it('judges a bare "code" by its surroundings', () => {
  expect(kind({ labels: 'Code', around: 'We sent a text to your phone' })).toBe('one_time_code');
  expect(kind({ labels: 'Code', maxLength: 4, around: 'Pay by card' })).toBe('card_code');
  expect(kind({ labels: 'Code', around: 'Add a department' })).toBeUndefined();
});
