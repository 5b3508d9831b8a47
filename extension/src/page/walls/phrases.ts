import { anyOf } from '../../common/secrets/words';

// Multilingual patterns for sign-in pages and captchas. Each matches the output of `wordsOf`: lower case, Latin letters
// without accents, one space between words.

export const SIGN_IN = anyOf(
  /\b(sign|log) ?(me )?(in|on)(to)?\b|welcome back|unlock|anmeld|einloggen|connexion|connecter|identifi(ez|er)\b/,
  /iniciar? sesion|\b(acceder|accedi|entrar|ingresar|inloggen|aanmelden|logga in|logg inn|log ind|kirjaudu|masuk)\b/,
  /zaloguj|prihlas|giris|dang nhap|войти|вход|увійти|σύνδεση|התחבר|تسجيل الدخول|登录|登入|ログイン|サインイン|로그인/,
);

export const SIGN_UP = anyOf(
  /sign ?up|regist|\b(create|join|subscribe|get started|start (my|your|free))\b|erstellen|inscri|\b(creer|crear|criar|crea)\b/,
  /cadastr|aanmaken|skapa|zarejestr|регистр|注册|註冊|登録|가입/,
);

export const CHANGE = anyOf(
  /\b(change|update|save|reset|set|add|delete|remove|settings|migrate|install|pay|place order|apply)\b/,
  /andern|speichern|modifier|enregistrer|cambi|guardar|alterar|salva|wijzig|opslaan|измен|сохран|修改|保存|変更|변경|저장/,
);

export const NEW = /\b(new|choose|create|neues|nouveau|nueva|nova|nuova|nieuw)\b|нов|新|새/;

export const CONTINUE =
  /\b(next|continue|submit|send|link|weiter|suivant|continuer|siguiente|continuar|avanti|volgende)\b|далее|下一步|次へ|다음/;

export const PASSKEY = anyOf(
  /pass ?key|security key|web ?authn|yubi ?key|hardware key|sicherheitsschlussel|cle (d acces|de securite)/,
  /(llave|clave|chave) de (acces+o|acesso|segur)|ключ (доступа|безопасности)|通行密钥|安全密钥|パスキー|セキュリティ ?キー|패스키|보안 ?키/,
);

/** What a page says when it wants a passkey now. */
export const USE = anyOf(
  SIGN_IN,
  /\b(use|using|insert|touch|tap|verify|authenticat\w+|confirm|continue|waiting|press|plug)\b/,
  /verwenden|utilis|\b(usar?|utiliza\w*)\b|использ|使用|사용/,
);

/** What a page says when it explains passkeys or keeps a list of them. */
export const MANAGE =
  /\b(add|create|set up|register|manage|remove|settings|learn|how|what|why|guide|about|introducing)\b/;

export const CAPTCHA = anyOf(
  /captcha|not a robot|(are|re) (a )?human|human verification|press (and )?hold|kein roboter|pas un robot|no soy un robot/,
  /(characters|letters|text|code|numbers) (you see |shown |displayed )?(in|from|on) the (image|picture)|капч|с картинки|图形验证码|画像認証/,
);
