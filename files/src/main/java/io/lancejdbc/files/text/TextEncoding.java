package io.lancejdbc.files.text;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.files.source.FileOptions;
import io.lancejdbc.files.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Decodes a text file strictly: as its byte order mark says, else as chosen, else as UTF-8. */
public record TextEncoding(SourceFile file, Charset charset) {
  /**
   * How Zip, Parquet and old Office files begin. They get a better message if they are not UTF-8.
   */
  private static final Pattern BINARY = Pattern.compile("PK\3\4|PAR1\25|\320\317\21\340");

  private static final char UNDECODABLE = '\uFFFF';

  public static TextEncoding of(SourceFile file, FileOptions options) throws IOException {
    Charset chosen = options.encoding();
    try (BOMInputStream in = unmarked(file, SourceFile.UNMETERED)) {
      if (in.hasBOM()) {
        return new TextEncoding(file, Charset.forName(in.getBOMCharsetName()));
      }
      String start = new String(in.readNBytes(Long.BYTES), StandardCharsets.ISO_8859_1);
      if (BINARY.matcher(start).lookingAt()) {
        try (Reader text =
            new TextEncoding(file, StandardCharsets.UTF_8).reader(SourceFile.UNMETERED)) {
          text.transferTo(Writer.nullWriter());
        } catch (CharacterCodingException e) {
          throw new IOException("it is not text, but a workbook, an archive or Parquet", e);
        }
      }
      return new TextEncoding(file, Objects.requireNonNullElse(chosen, StandardCharsets.UTF_8));
    }
  }

  public Reader reader(LongConsumer meter) throws IOException {
    return new InputStreamReader(unmarked(file, meter), charset.newDecoder());
  }

  /** Returns the text in UTF-8. A UTF-8 file is passed through without validation. */
  public InputStream utf8(LongConsumer meter) throws IOException {
    return charset.equals(StandardCharsets.UTF_8)
        ? unmarked(file, meter)
        : ReaderInputStream.builder()
            .setReader(reader(meter))
            .setCharset(StandardCharsets.UTF_8)
            .get();
  }

  /** Finds the line on which decoding failed, which a reader that works ahead does not know. */
  public QueryException undecodable(Cancellation cancellation) throws IOException {
    try (LineNumberReader text =
        new LineNumberReader(
            new InputStreamReader(
                unmarked(file, SourceFile.UNMETERED),
                charset
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(UNDECODABLE))))) {
      for (int c = text.read(); c >= 0 && c != UNDECODABLE; c = text.read()) {
        cancellation.check();
      }
      boolean western = charset.name().equals("windows-1252");
      return mismatch(text.getLineNumber() + 1L, western ? "UTF-8" : "windows-1252");
    }
  }

  private QueryException mismatch(long line, String example) {
    return file.badLine(
        line,
        "the text is not " + charset,
        "name its encoding, such as encoding => '"
            + example
            + "' in read_csv and read_json, or (encoding '"
            + example
            + "') in COPY");
  }

  private static BOMInputStream unmarked(SourceFile file, LongConsumer meter) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(file.open(meter))
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }
}
