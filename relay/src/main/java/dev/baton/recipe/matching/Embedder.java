package dev.baton.recipe.matching;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Runs the quantised all-MiniLM-L6-v2 embedding model on ONNX Runtime, in the caller's thread. */
final class Embedder implements AutoCloseable {
  private static final String MODEL = "/all-minilm-l6-v2-q.onnx";
  static final String TOKENIZER = "/all-minilm-l6-v2-q-tokenizer.json";

  /** Longer input is truncated: it takes more time, and a task states its goal at the start. */
  private static final int MAX_PIECES = 64;

  private final WordPieces pieces;
  private final OrtEnvironment environment;
  private final OrtSession session;

  Embedder() throws IOException, OrtException {
    try (var vocabulary = Resources.getResource(Embedder.class, TOKENIZER).openStream()) {
      pieces = new WordPieces(vocabulary);
    }
    environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
    environment.setTelemetry(false);
    try (var options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setCPUArenaAllocator(false);
      session =
          environment.createSession(
              Resources.toByteArray(Resources.getResource(Embedder.class, MODEL)), options);
    }
  }

  /**
   * Embeds one text at a time. Quantisation takes its scale from the whole batch, so batching would
   * make a text's vectors depend on the other texts.
   */
  Embedding embed(List<String> words) throws OrtException {
    var ids = new ArrayList<>(List.of(WordPieces.START));
    var ends = new ArrayList<Integer>();
    for (int at = 0; at < words.size() && ids.size() < MAX_PIECES; at++) {
      pieces.tokenize(words.get(at)).stream().limit(MAX_PIECES - ids.size()).forEach(ids::add);
      ends.add(ids.size());
    }
    ids.add(WordPieces.END);
    FloatBuffer output = run(Longs.toArray(ids));
    var vectors = new ArrayList<float[]>();
    int start = 1;
    for (int end : ends) {
      vectors.add(direction(output, start, end));
      start = end;
    }
    return new Embedding(direction(output, 0, ids.size()), vectors);
  }

  private FloatBuffer run(long[] ids) throws OrtException {
    var attended = new long[ids.length];
    Arrays.fill(attended, 1);
    try (var input = tensor(ids);
        var mask = tensor(attended);
        var types = tensor(new long[ids.length]);
        var result =
            session.run(
                Map.of("input_ids", input, "attention_mask", mask, "token_type_ids", types))) {
      // This returns a copy, which stays valid after the result is closed.
      return ((OnnxTensor) result.get(0)).getFloatBuffer();
    }
  }

  private OnnxTensor tensor(long[] row) throws OrtException {
    return OnnxTensor.createTensor(environment, new long[][] {row});
  }

  /** The sum of some pieces' vectors, scaled to length one. No pieces give zeros. */
  private static float[] direction(FloatBuffer output, int from, int to) {
    var sum = new float[Embedding.DIMENSIONS];
    for (int at = from * sum.length; at < to * sum.length; at++) {
      sum[at % sum.length] += output.get(at);
    }
    float length = (float) Math.sqrt(Embedding.dot(sum, sum));
    for (int i = 0; i < sum.length && length > 0; i++) {
      sum[i] /= length;
    }
    return sum;
  }

  @Override
  public void close() throws OrtException {
    session.close();
  }
}
