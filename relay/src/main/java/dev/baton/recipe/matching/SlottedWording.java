package dev.baton.recipe.matching;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A parsed stored wording and its slots, the places where parameter values go. */
record SlottedWording(Phrase phrase, List<Slot> slots) {
  private static final Pattern NAME_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
  private static final int MAX_SLOTS = 12;

  /**
   * A place for a value.
   *
   * @param position in the wording, or {@link #UNPLACED} for a parameter that it does not name
   * @param label the parameter's name as words
   */
  record Slot(String name, int position, Phrase label) {
    static final int UNPLACED = -1;

    boolean isPlaced() {
      return position != UNPLACED;
    }
  }

  static SlottedWording of(String wording, List<String> parameters) {
    Phrase phrase = Phrase.ofWording(wording);
    var slots = new ArrayList<Slot>();
    phrase
        .positions()
        .filter(at -> phrase.get(at).isSlot())
        .forEach(at -> slots.add(slot(phrase.get(at).word(), at)));
    for (String name : parameters) {
      if (slots.size() < MAX_SLOTS && slots.stream().noneMatch(slot -> slot.name().equals(name))) {
        slots.add(slot(name, Slot.UNPLACED));
      }
    }
    return new SlottedWording(phrase, List.copyOf(slots));
  }

  static String inWords(String name) {
    return NAME_BREAK.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }

  private static Slot slot(String name, int position) {
    // Without the article, a label such as "comment" would be read as a verb.
    return new Slot(name, position, Phrase.ofTask("the " + inWords(name)));
  }
}
