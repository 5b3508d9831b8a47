package dev.baton.recipe.running;

import dev.baton.protocol.Effects;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageView;
import dev.baton.protocol.RecipeCommand.StepTaken;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a run's steps have returned so far. It is page content, so it stays in memory. */
public final class RunOutput {
  /** A download, and the page that caught it. */
  public record Download(PageId pageId, PageView.CaughtDownload file) {}

  private final SortedMap<Integer, String> reads = new TreeMap<>();
  private final List<Download> downloads = new ArrayList<>();
  private final List<PageView.OpenedPage> opened = new ArrayList<>();
  private @Nullable String nextCursor;
  private boolean isCut;

  void add(int step, PageId pageId, StepTaken taken) {
    if (taken.markdown() != null) {
      reads.put(step, taken.markdown());
      nextCursor = taken.nextCursor();
      isCut |= nextCursor != null;
    }
    Effects effects = taken.effects();
    if (effects != null) {
      effects.downloads().forEach(file -> downloads.add(new Download(pageId, file)));
      opened.addAll(effects.opened());
    }
  }

  public List<String> reads() {
    return List.copyOf(reads.values());
  }

  /** Where {@code browser_read} continues, if the last read did not fit into one reply. */
  public @Nullable String nextCursor() {
    return nextCursor;
  }

  /** Whether any read was longer than one reply. */
  public boolean isCut() {
    return isCut;
  }

  public List<Download> downloads() {
    return downloads;
  }

  public List<PageView.OpenedPage> opened() {
    return opened;
  }
}
