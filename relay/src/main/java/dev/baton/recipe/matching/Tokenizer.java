package dev.baton.recipe.matching;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.baton.recipe.matching.Token.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits a text into {@link Token}s. */
final class Tokenizer {
  /** Scripts without spaces get one token for each character. */
  private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";

  static final String LETTER = "[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]";

  private static final String SINGLE =
      "[" + UNSPACED + "\\p{So}\\p{Sc}%…]|(?<=[\\p{L}}])['’][sd]\\b|";
  private static final String SLOT = "\\{[^{}]{1,100}+}|";

  /** Punctuation inside an address, a number or a contraction does not end a word. */
  private static final String WORD =
      SINGLE
          + "L++(?:(?:[/@_:+=&?%~#.-]{1,3}|,(?=\\d{3})|['’](?![sd]\\b))L++)*+".replace("L", LETTER);

  private static final String WORD_PART =
      SINGLE + "\\d++(?:[.,]\\d++)*+|[L&&\\D]++|(?<=[L}])[/@_:.-](?=[L{])".replace("L", LETTER);
  private static final Pattern WORDS = Pattern.compile(WORD);
  private static final Pattern PARTS = Pattern.compile(WORD_PART);
  private static final Pattern WORDS_AND_SLOTS = Pattern.compile(SLOT + WORD);
  private static final Pattern PARTS_AND_SLOTS = Pattern.compile(SLOT + WORD_PART);
  private static final Pattern QUOTATION =
      Pattern.compile(
          "(?<!L)(?:\"(?:[^\"]++|(?<=L)\"(?=L))++\"|'(?:[^']++|(?<=L)'(?=L))++')(?!L)|“[^“”]++”|‘[^‘’]++’|«[^«»]++»|`[^`]++`"
              .replace("L", LETTER));
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<!\\b(?:\\p{L}|(?i:st|mrs?|ms|dr|no|vs|inc)))[.?!]\\S{0,3}\\s|[。？！\\n]");
  private static final Pattern CODE = Pattern.compile("[\\p{N}\\p{Sc}%…/@_:.=]");
  private static final Pattern ANSWER_FORMAT =
      Pattern.compile(
          "(?i)(?<=[.?!)\"] )(?:return|answer|respond|output|format)\\b(?=(?:[^.]|\\.\\S){0,100}?"
              + "\\b(?:format|value|objects?|strings?|numbers?(?! of)|integers?|boolean"
              + "|true|null|json|as a list|additional details)\\b)");

  /** A word's place in the text. */
  private record Place(String raw, int start, int end, int sentence, int quote, boolean pause) {
    String word() {
      return raw.toLowerCase(Locale.ROOT).replace('’', '\'');
    }
  }

  private Tokenizer() {}

  /** The host lets "on Wikipedia" count as a courtesy. */
  static List<Token> ofTask(String task, String host, boolean splitsWords) {
    String names =
        Splitter.onPattern("[.:]")
            .splitToStream(host.replace("-", ""))
            .filter(label -> label.matches("[a-z0-9]{4,63}"))
            .map(label -> "|" + String.join("[ -]?", label.split("")) + "(?:\\.[a-z]{2,6})?")
            .collect(joining());
    var site =
        Pattern.compile(
            "(?i)(?:\\b(?:on|in|at) |(?<=search ))(?:the |this )?(?:(?:web)?site|wiki%s|%s)(?=[.,?!]*(?:$| for | please)|[.,?!] )"
                .formatted(names, Pattern.quote(host.isEmpty() ? "site" : host)));
    var mentions = new BitSet();
    site.matcher(task).results().forEach(found -> mentions.set(found.start(), found.end()));
    return tokens(task, places(task, splitsWords ? PARTS : WORDS), mentions);
  }

  /** Reads {@code {name}} as a slot. */
  static List<Token> ofWording(String wording, boolean splitsWords) {
    return tokens(
        wording, places(wording, splitsWords ? PARTS_AND_SLOTS : WORDS_AND_SLOTS), new BitSet());
  }

  private static List<Place> places(String text, Pattern words) {
    var quotes = new int[text.length()];
    Arrays.fill(quotes, -1);
    QUOTATION
        .matcher(text)
        .results()
        .forEach(found -> Arrays.fill(quotes, found.start(), found.end(), found.start()));
    var places = new ArrayList<Place>();
    var ends = SENTENCE_END.matcher(text).useTransparentBounds(true);
    var last = new Place("", 0, 0, 0, -1, true);
    for (MatchResult found : words.matcher(text).results().toList()) {
      int quote = quotes[found.start()];
      boolean outside = quote < 0 || quote != last.quote;
      boolean opens =
          places.isEmpty()
              || (outside && ends.region(/* start= */ last.end, /* end= */ found.start()).find());
      boolean pause = opens || text.substring(last.end, found.start()).matches(".*[,;:].*");
      int sentence = last.sentence + (opens ? 1 : 0);
      last = new Place(found.group(), found.start(), found.end(), sentence, quote, pause);
      places.add(last);
    }
    return places;
  }

  /** The longest word of a listed phrase gets its role and senses. The others become articles. */
  private static List<Token> tokens(String text, List<Place> places, BitSet siteMentions) {
    var tokens = new ArrayList<Token>();
    var formats = ANSWER_FORMAT.matcher(text).useTransparentBounds(true);
    boolean aboutFormat = false;
    Role before = Role.COURTESY;
    for (int at = 0; at < places.size(); ) {
      Place first = places.get(at);
      boolean opens = at == 0 || places.get(at - 1).sentence != first.sentence;
      if (opens) {
        aboutFormat = formats.region(first.start, text.length()).lookingAt();
      }
      boolean opensClause = first.pause || before == Role.COURTESY || before == Role.CONJUNCTION;
      List<Place> group = phraseAt(places, at, opensClause);
      String phrase = group.stream().map(Place::word).collect(joining(" "));
      before = Vocabulary.role(phrase, opensClause);
      Place head = group.stream().reduce((a, b) -> b.raw.length() > a.raw.length() ? b : a).get();
      for (Place place : group) {
        Form form = formOf(place.raw, opens && place.equals(first));
        Role role = place.equals(head) || before == Role.COURTESY ? before : Role.ARTICLE;
        if (aboutFormat) {
          role = Role.FORMAT;
        } else if (place.quote < 0 && siteMentions.get(place.start)) {
          role = Role.COURTESY;
        } else if (place.quote >= 0 || (form != Form.PLAIN && role != Role.NEGATION)) {
          role = Role.CONTENT;
        }
        String word =
            form == Form.SLOT ? place.raw.substring(1, place.raw.length() - 1) : place.word();
        tokens.add(
            new Token(
                word,
                form == Form.CODE ? word : Vocabulary.stem(word.replace("-", "")),
                place.equals(head) ? Vocabulary.senses(phrase) : Set.of(),
                role,
                form,
                Vocabulary.NUMBER.matcher(word).matches(),
                Vocabulary.TIME.matcher(word).matches(),
                place.start,
                place.end,
                place.sentence,
                place.quote));
      }
      at += group.size();
    }
    return tokens;
  }

  private static List<Place> phraseAt(List<Place> places, int at, boolean opensClause) {
    for (int end = Math.min(places.size(), at + Vocabulary.LONGEST_PHRASE); end > at + 1; end--) {
      String phrase = places.subList(at, end).stream().map(Place::word).collect(joining(" "));
      if (Vocabulary.role(phrase, opensClause) != Role.CONTENT
          || !Vocabulary.senses(phrase).isEmpty()) {
        return places.subList(at, end);
      }
    }
    return places.subList(at, at + 1);
  }

  private static Form formOf(String raw, boolean opensSentence) {
    if (raw.startsWith("{")) {
      return Form.SLOT;
    }
    if (CODE.matcher(raw).find()) {
      return Form.CODE;
    }
    boolean capital = raw.chars().skip(opensSentence ? 1 : 0).anyMatch(Character::isUpperCase);
    return capital && !raw.equals("I") ? Form.NAME : Form.PLAIN;
  }
}
