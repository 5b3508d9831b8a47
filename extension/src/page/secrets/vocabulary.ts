import { anyOf } from '../../common/secrets/words';

// Multilingual patterns for secret fields. Each matches the output of `wordsOf`: lower case, Latin letters without
// accents, one space between words.

export const PASSWORD = anyOf(
  /pass ?(word|wd|phrase)|\b(pwd?|psw|pswd|pword)\b|(^|\| )((new|old|user|confirm|login|txt) ?)?pass( \d)?($| \|)/,
  /\b(admin|root|auth|account|db|database|\w*server|mail|smtp|imap|s?ftp|ssh|ldap|proxy) pass\b/,
  /passwort|kennwort|mot de passe|\bmdp\b|contrasena|contrasenya|\bsenha\b|palavra passe|wachtwoord|losenord|passord/,
  /adgangskode|kodeord|salasana|\bhas[lł]o\b|\bheslo\b|jelszo|\bparol[ae]?\b|sifre|lozinka|\bgeslo\b|slaptazodis/,
  /kata sandi|kata laluan|mat khau|пароль|парола|лозинка|κωδικός πρόσβασης|סיסמ|كلمة (ال)?(مرور|سر)|رمز عبور|گذرواژه/,
  /पासवर्ड|รหัสผ่าน|密码|密碼|パスワード|暗証番号|비밀 ?번호/,
);

/** PINs, API keys and recovery phrases, which give access as a password does. */
export const KEY = anyOf(
  /\b(pin|mpin|pincode)\b(?! ?code)|\bpin ?(number|kod)|geheimzahl|code secret|code confidentiel|clave (de acceso|secreta)/,
  /\b(api|secret|private|recovery|access) ?(key|token)\b|client secret|(seed|recovery|secret) phrase|пин код/,
);

/** Fields that only mention a password, a card or a code. */
export const ABOUT_A_SECRET = anyOf(
  /\b(hint|reminder|question|search|length|strength|policy|expiry|expiration|exp|month|year|holder|owner|nickname|brand)\b/,
  /name on|\b(full|first|last|given|family|card|key|token) ?name\b|cardholder|karteninhaber|titul(ar|aire)/,
);

/** Account identifiers. Such a field is often in a form, or under a label, that mentions a secret. */
export const ACCOUNT = anyOf(
  /e ?mail|courriel|correo|user ?(name|id)|\blogin ?(name|id)|benutzer|usuario|identifiant|gebruikersnaam/,
  /\b(phone|mobile|telephone|telefon\w*|tel)\b|почт|логин|телефон|邮箱|手机号|用户名|メール|이메일|아이디/,
);

export const CARD = anyOf(
  /card|\b(cc|cb|credit|debit|payment|billing|visa|cvv|cvc|expiry|expiration)\b|karte|carte|tarjeta|cartao|\bcarta\b/,
  /kaart|\bkort|\bkart[ay]?\b|карт[аыи]|卡|カード|카드/,
);

/** The other short fields of a payment form. */
export const BESIDE_A_CARD = /\b(exp\w*|month|year|mm|yy|yyyy|zip|postal)\b/;

export const CARD_NUMBER = anyOf(
  /card ?(num\w*|no\b|nr\b|nbr|#|pan\b|digits)|\b(cc|cb|crd) ?(num\w*|no\b|nr\b|#)|\b(credit|debit) ?card( \d)?($| \|)/,
  /(^|\| )(pan|ccn|card|cc)($| \|)|number (of|on) (the |your )?card|karten ?(nummer|nr)|kaart ?nummer|\bkort ?(nummer|nr)/,
  /\b(numero|num|no|n|numer|cislo|numar\w*|broj|nomor|so) (\w+ ){0,2}(carte|tarjeta|cartao|carta|karty|card\w*|kartice|kartu)\b/,
  /kortin numero|kartyaszam|kart numaras|\bso the\b|номер (\S+ )?карт|αριθμός κάρτας|מספר (ה)?כרטיס|رقم (ال)?بطاقة/,
  /شماره کارت|कार्ड (नंबर|संख्या)|หมายเลขบัตร|卡号|卡號|カード番号|카드 ?번호/,
);

export const CARD_CODE = anyOf(
  /\b(cvv|cvc|csc|cvn|ccv|cvd|cv 2|cav 2)|(cvv|cvc)\b|card ?(verif\w*|security|code|identification|validation|cid)/,
  /security ?(code|number|value|digits)|\b(cc|sec) ?(code|cid)\b|back of (the |your )?card|pruf(nummer|ziffer|zahl|code)/,
  /sicherheits ?(code|nummer)|cryptogramme|code de securite|codigo (de )?segur\w+|codice (di )?sicurezza|beveiligingscode/,
  /sakerhetskod|sikkerhe[dt]skode|turvakoodi|kod (bezpieczenstwa|zabezpieczajacy)|bezpecnostni kod|guvenlik kodu/,
  /biztonsagi kod|код безопасности|защитный код|رمز (ال)?[أا]مان|קוד אבטחה|安全码|安全碼|セキュリティ(ー)?コード|보안 ?코드/,
);

export const ONE_TIME_CODE = anyOf(
  /\b([th]?otp|otc|mfa|tfa|2 fa|2 sv|m?tan|sms ?tan)\b|otp\b|\b(t?otp|mfa)(code|input|token|field)|pass ?code/,
  /one ?time ?(code|pin|pass|token|key)|(two|2|second|multi) ?(factor|step|fa\b)|authenticator|\b([4-8]|four|six|eight) digits?( (\w+ )?code|$| \|)/,
  /(verif\w*|auth\w*|confirm\w*|validation|activation|access|login|sign ?in|sms|e ?mail|phone) ?(code|pin|token)/,
  /(backup|recovery|scratch|reset|approvals?|challenge|temporary|secret|app) ?code|code (we )?(sent|received|from)/,
  /(bestatigungs|verifizierungs|einmal|authentifizierungs|anmelde|aktivierungs|verificatie|bevestigings) ?(code|pass)/,
  /(code|codigo|codice|cod) (de |di |d )?(verif|confirm|conferm|valida|authenti|aut[eh]nti|activa|ativa|acces|connexion)/,
  /usage unique|un solo uso|uso unico|monouso|eenmalige|engangs ?(kod|pass)|(verifierings|bekræftelses|bekreftelses)kod/,
  /vahvistuskoodi|kod (weryfik|jednoraz|sms|potwierdz|autoryz)|(overovaci|jednorazovy) kod|dogrulama kodu|onay kodu/,
  /ellenorzo kod|kode verifikasi|ma xac (minh|nhan|thuc)|код (подтвержд|підтвердж|из смс|из sms)|(одноразов|проверочн)\S+ код/,
  /κωδικός επαλήθευσης|קוד (ה)?אימות|رمز (ال)?تحقق|کد ت[أا]یید|सत्यापन कोड|ओटीपी|รหัสยืนยัน/,
  /验证码|驗證碼|校验码|动态码|認證碼|(認証|確認|検証)(コード|番号)|ワンタイム|인증 ?(번호|코드)/,
);

/** Too general to decide alone, so the text around the field is checked too. */
export const CODE = /code\b|\b(token|codigo|codice|kode?|kodu|koodi|cod|digits?|verif\w*)\b|код|コード|코드|رمز|קוד/;
export const NUMBER = /\b(number|num|no|nr|nummer|numero|cid)\b|номер/;

/** What a page says around the field for a code that it has just sent. */
export const CODE_WAS_SENT = anyOf(
  ONE_TIME_CODE,
  /\b(sent|resend|texted|emailed|verify|verification|enter (the|your) code|check your (e ?mail|inbox|phone)|sms)\b/,
  /gesendet|geschickt|envoye|enviad|enviamos|inviato|verzonden|gestuurd|skickat|wys[lł]a|отправ|发送|送信|전송/,
);

/** Codes and cards that are not secret. */
export const HARMLESS = anyOf(
  /zip|post(al)? ?code|\b(postal|postale?|plz|cep|country|area|dial\w*|region|state|city|language|locale|currency)\b/,
  /promo|coupon|discount|voucher|referr|gutschein|rabatt|descuento|cupo[mn]|sconto|korting|промо|loyalty|reward|member/,
  /\b(product|item|source|colou?r|tax|vat|sort|bank|swift|branch|airport|booking|tracking|order|bar|qr) ?(code|number)/,
  /captcha|library|business card|\b(id|identity|sim) card|last (4|four)|\bssn\b|social security/,
);
