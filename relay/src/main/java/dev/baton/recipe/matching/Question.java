package dev.baton.recipe.matching;

import dev.baton.recipe.matching.Evidence.Meanings;
import java.util.List;
import java.util.Optional;

/** One task, read and embedded once, to be held against many candidates. */
final class Question {
  final Phrase task;
  private final Model model;
  private final Optional<Meaning> meaning;
  private final Optional<Meaning> bare;

  Question(Phrase task, Model model) {
    this.task = task;
    this.model = model;
    meaning = model.embed(words(task));
    List<String> plain =
        task.tokens.stream().filter(token -> !token.looksLikeValue()).map(Token::word).toList();
    bare = plain.size() == task.size() ? meaning : model.embed(plain);
  }

  Evidence against(Template template, boolean writes) {
    Alignment alignment = Alignment.of(task, template);
    Optional<Meanings> meanings =
        meaning.isEmpty() || bare.isEmpty()
            ? Optional.empty()
            : model
                .embedAndRemember(words(template.phrase()))
                .map(wording -> new Meanings(meaning.get(), bare.get(), wording));
    return new Evidence(alignment, Objection.to(alignment, writes), meanings);
  }

  private static List<String> words(Phrase phrase) {
    return phrase.tokens.stream()
        .map(token -> token.isSlot() ? Template.inWords(token.word()) : token.word())
        .toList();
  }
}
