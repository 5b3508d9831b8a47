import { anyOf } from '../../common/secrets/words';
import type { Clues } from './clues';
import { kindOf } from './kind';
import * as words from './vocabulary';

// Recognises fields that clearly hold no secret, such as a name. Every pattern matches the output of `wordsOf`.

const ORDINARY_AUTOCOMPLETE =
  /\b(username|email|name|nickname|address|postal-code|country|organization|tel|transaction-amount)\b/;

const USER = anyOf(
  words.ACCOUNT,
  /\b(user|usr|login|log ?on)( (id|field|input|or \w+))?( \d)?($| \|)|\b(uname|uid|handle|alias|nick|mail|mobil\w*|cell\w*|handy|fax)\b|user ?(nm|login)|(sign ?in|online|account|member|customer|apple) ?(id|name)\b/,
  /\b(customer|client|member|membership|subscriber) ?(number|no|id)\b|kunden ?(nummer|nr)|identifica[dt]\w+/,
  /phone|utilisateur|utente|utilizador|anvandar|bruger|bruker|kayttaja|uzytkownik|uzivatel|kullanici|\be ?post|sahkoposti|celular|movil|portable/,
  /пользовател|电话|電話|账号|帳號|ユーザー|전화|휴대폰/,
);

const NAME = anyOf(
  /name\b|\b(first|last|middle|given|initial|recipient|company|organi[sz]ation|business|cardholder)\b/,
  /\b(nom|prenom|nombre|apellidos?|nome|cognome|sobrenome|imie|nazwisko|jmeno|prijmeni|soyad\w*|firma|societe|empresa)\b|naam\b|namn\b|navn\b|nimi\b/,
  /имя|фамилия|отчество|姓|名前|氏名|이름|성명/,
);

const ADDRESS = anyOf(
  /address|\baddr|street|city\b|\b(town|suburb|state|province|region|county|district|country|apt|apartment|suite|unit|building|floor|house)\b/,
  /zip|post(al)? ?code|\b(postal|postale|plz|cep|cap)\b|postleitzahl|postnummer|adres|strasse|straße|hausnummer|\b(ort|stadt|land|wohnort|bundesland)\b/,
  /\b(rue|ville|pays|direccion|calle|ciudad|provincia|pais|endereco|rua|cidade|bairro|estado|indirizzo|citta|comune|ulica|miasto)\b|straat|plaats\b/,
  /адрес|город|улица|индекс|地址|住所|城市|郵便番号|邮编|都道府県|市区町村|주소/,
);

const OTHER = anyOf(
  /search|looking for|\b(q|query|find|filter|keywords?|such\w*|recherche\w*|buscar|busqueda|pesquisa\w*|cerca|ricerca|zoek\w*|szukaj)\b|поиск|搜索|検索|검색/,
  /amount|\b(price|total|sum|quantity|qty|betrag|preis|menge|montant|prix|importe|monto|cantidad|valor|importo|bedrag|kwota|belopp)\b|сумма|金额|金額|금액/,
  /message|\b(msg|body|chat|compose|comments?|notes?|memo|reply|subject|description|feedback|review|remarks?|nachricht|kommentar|betreff|commentaire|mensaje|mensagem|comentarios?|messaggio|bericht)\b/,
  /сообщение|комментарий|留言|消息|メッセージ|메시지/,
);

/** "Postal code" and similar phrases, in which "code" does not suggest a secret. */
const HARMLESS_CODE =
  /(zip|post|postal|country|area|dial\w*|state|region|province|phone) ?(or postal )?code|(code|codigo|codice) post\w+/g;

/** A site's own term for a user name, such as "Shop ID". Only labels are tested, since "id" is common in code. */
const SITES_OWN_ID = /\bid$|\P{ASCII}id$/u;

/** Security questions and identity numbers, which use ordinary words: "City of birth", "Name of your first pet". */
const PERSONAL = anyOf(
  /secret|answer|question|memorable|maiden|mother|father|\b(pets?|born|birth\w*|favou?rite|school|childhood|teacher|friend|car|was|were|did)\b/,
  /\b(ssn|iban|passport|licen[cs]e|tax|national|government|routing)\b|geheim|antwort|frage\b|geburt|madchenname|haustier|mutter|lieblings/,
  /reponse|naissance|jeune fille|\bmere\b|respuesta|pregunta|nacimiento|soltera|madre|mascota|секрет|девичья|秘密|旧姓/,
);

/** Words that are too weak to make a field secret, but enough to keep it from being ordinary. */
const POSSIBLY_SECRET = anyOf(
  PERSONAL,
  words.PASSWORD,
  words.KEY,
  /code\b|\b(codigo|codice(?! utente)|kode?|token|key|otp|digits?|characters?|sent|received|texted|security|sicherheit\w*)\b/,
  /\bnumbers? (from|in|shown|displayed)\b/,
  /card ?(number|no)\b|код(?![а-я])|[^号]码|コード|코드/,
);

/** Whether a field is recognisably for a user name, e-mail address, name, address, phone, search, amount or message. */
export function isOrdinary(clues: Clues): boolean {
  if (kindOf(clues)) return false;
  if (/^(email|search)$/.test(clues.type)) return true;
  const labels = clues.labels.replace(HARMLESS_CODE, 'postal');
  const names = clues.names.replace(HARMLESS_CODE, 'postal');
  // Only the first label counts here. The others are hints, such as "A link will be sent to this address".
  const [label = ''] = labels.split(' | ');
  if (PERSONAL.test(labels) || /secret|answer|question|maiden/.test(names)) return false;
  if (POSSIBLY_SECRET.test(label)) return /username|email/.test(clues.autocomplete);
  if (ORDINARY_AUTOCOMPLETE.test(clues.autocomplete) || hasOrdinaryWord(label) || SITES_OWN_ID.test(label)) return true;
  return !POSSIBLY_SECRET.test(`${labels} | ${names}`) && hasOrdinaryWord(`${labels} | ${names}`);
}

function hasOrdinaryWord(text: string): boolean {
  return [USER, NAME, ADDRESS, OTHER].some((pattern) => pattern.test(text));
}
