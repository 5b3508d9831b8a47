package dev.baton.recipe.running;

import dev.baton.files.StoredFile;
import dev.baton.protocol.Effects;
import dev.baton.protocol.ExtractedTable;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageView;
import dev.baton.protocol.RecipeCommand.StepTaken;
import dev.baton.protocol.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a run's steps have returned so far. It is page content, so it stays in memory. */
public final class RunOutput {
  /** A download, and the page that caught it. */
  public record Download(PageId pageId, PageView.CaughtDownload file) {}

  /** A file that a step saved or extracted. Its name and type are in {@code metadata}. */
  public record MadeFile(StoredFile stored, Result.File metadata, @Nullable ExtractedTable table) {
    MadeFile(StoredFile stored, String name, String mediaType, @Nullable ExtractedTable table) {
      this(stored, new Result.File(name, mediaType, null, null, null), table);
    }
  }

  private final SortedMap<Integer, MadeFile> files = new TreeMap<>();
  private final Map<Integer, Download> downloadsByStep = new HashMap<>();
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
      if (effects.downloads().size() == 1) {
        downloadsByStep.put(step, downloads.get(downloads.size() - 1));
      }
      opened.addAll(effects.opened());
    }
  }

  void add(int step, MadeFile file) {
    files.put(step, file);
  }

  boolean has(int step) {
    return reads.containsKey(step) || files.containsKey(step);
  }

  Optional<MadeFile> fileOf(int step) {
    return Optional.ofNullable(files.get(step));
  }

  /** Empty unless the step began exactly one download. */
  Optional<Download> downloadOf(int step) {
    return Optional.ofNullable(downloadsByStep.get(step));
  }

  public List<MadeFile> files() {
    return List.copyOf(files.values());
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
