import { describe, expect, it } from 'vitest';
import { wordsOf } from '../../common/secrets/words';
import type { Clues } from './clues';
import { kindOf } from './kind';
import { isOrdinary } from './ordinary';

type Given = Partial<Clues> & { around?: string };

const kind = (given: Given) => kindOf(clues(given));

function clues({ labels = '', names = '', around = '', ...rest }: Given): Clues {
  const plain = {
    type: 'text',
    autocomplete: '',
    placeholder: '',
    isNumeric: false,
    isObscured: false,
    isBoxInRow: false,
  };
  return {
    ...plain,
    maxLength: undefined,
    labels: wordsOf(labels),
    names: wordsOf(names),
    surroundings: () => wordsOf(around),
    ...rest,
  };
}

const cases = (list: string) => list.split(/\s*\|\s*/);

describe.each([
  [
    'password',
    'Password | Kennwort | Mot de passe | Contraseña | Hasło | Şifre | Пароль | パスワード | 비밀번호 | Mật khẩu | PIN',
    'user[passwd] | txtPwd | new_pass | mailserver_pass | dbPass',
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

it('prefers the declared type and autocomplete to the label', () => {
  expect(kind({ labels: 'Search', isObscured: true })).toBe('password');
  expect(kind({ labels: 'Phone', autocomplete: 'one-time-code' })).toBe('one_time_code');
  expect(kind({ autocomplete: 'billing cc-number' })).toBe('card_number');
});

it('does not treat autocomplete=new-password alone as a password', () => {
  expect(kind({ labels: 'Street', autocomplete: 'new-password' })).toBeUndefined();
});

it('judges a bare "code" by its surroundings', () => {
  expect(kind({ labels: 'Code', around: 'We sent a text to your phone' })).toBe('one_time_code');
  expect(kind({ labels: 'Code', maxLength: 4, around: 'Pay by card' })).toBe('card_code');
  expect(kind({ labels: 'Code', around: 'Add a department' })).toBeUndefined();
});

describe('a field is ordinary', () => {
  it.each(
    cases(`User name | Login | Shop ID | E-Mail-Adresse | Surname | Prénom | Street | Postal code | City | Mobile number |
      Search | What are you looking for? | Amount | Your message | Comment | Фамилия | 手机号码`),
  )('by the label %s', (label) => expect(isOrdinary(clues({ labels: label }))).toBe(true));

  it.each(cases('q | post[body] | user[login] | billing_last_name | zipCode'))('by the name %s', (name) =>
    expect(isOrdinary(clues({ names: name }))).toBe(true),
  );

  it.each(
    cases(`Password | Code sent to your phone | The number that we sent to your e-mail | Mother's maiden name |
      Name of your first pet | City of birth | What street did you grow up on? | Name Ihres ersten Haustiers |
      Number from the message | Number shown on your phone | Tax ID | National ID | Account number | Answer | Diagnosis`),
  )('never by the label %s', (label) => expect(isOrdinary(clues({ labels: label }))).toBe(false));

  it.each(cases('login_tac | user_token | security_answer_city | field7'))('never by the name %s', (name) =>
    expect(isOrdinary(clues({ names: name }))).toBe(false),
  );

  it('never because it takes digits like a phone, or when it is drawn as dots', () => {
    expect(isOrdinary(clues({ type: 'tel' }))).toBe(false);
    expect(isOrdinary(clues({ labels: 'User name', isObscured: true }))).toBe(false);
  });
});
