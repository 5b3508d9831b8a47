package dev.baton.recipe.matching;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs the quantised all-MiniLM-L6-v2 embedding model on ONNX Runtime, in the caller's thread. */
final class Embedder implements AutoCloseable {
  private static final String MODEL = "/all-minilm-l6-v2-q.onnx";
  static final String TOKENIZER = "/all-minilm-l6-v2-q-tokenizer.json";
  private static final int DIMENSIONS = 384;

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
  float[] embed(String text) throws OrtException {
    var ids = new ArrayList<>(List.of(WordPieces.START));
    pieces.tokenize(text).stream().limit(MAX_PIECES).forEach(ids::add);
    ids.add(WordPieces.END);
    var attended = new long[ids.size()];
    Arrays.fill(attended, 1);
    try (var input = tensor(Longs.toArray(ids));
        var mask = tensor(attended);
        var types = tensor(new long[ids.size()]);
        var result =
            session.run(
                Map.of("input_ids", input, "attention_mask", mask, "token_type_ids", types))) {
      var vectors = ((OnnxTensor) result.get(0)).getFloatBuffer();
      var sum = new float[DIMENSIONS];
      for (int at = 0; at < vectors.limit(); at++) {
        sum[at % DIMENSIONS] += vectors.get(at);
      }
      return sum;
    }
  }

  /** The cosine of two embeddings, or 0 if one is empty. */
  static double similarity(float[] one, float[] other) {
    boolean known = one.length > 0 && other.length > 0;
    return known ? dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other)) : 0;
  }

  private static double dot(float[] one, float[] other) {
    return IntStream.range(0, DIMENSIONS).mapToDouble(at -> one[at] * other[at]).sum();
  }

  private OnnxTensor tensor(long[] row) throws OrtException {
    return OnnxTensor.createTensor(environment, new long[][] {row});
  }

  @Override
  public void close() throws OrtException {
    session.close();
  }
}
