package io.lancejdbc.file;

import com.google.common.base.Utf8;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.io.ByteOrderMark;

/** Finds the encoding of a text file, and decodes it strictly. */
final class TextEncoding {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /** Zip, Parquet and old Office files. A header may begin with PAR1, but not go on in Thrift. */
  private static final List<String> BINARY_STARTS = List.of("PK\3\4", "PAR1\25", "\320\317\21\340");

  /** Western European words do not have so many accented letters in a row; other scripts do. */
  private static final int FOREIGN_RUN = 4;

  private TextEncoding() {}

  static Charset of(SourceFile file, FileOptions options, Cancellation cancellation)
      throws IOException {
    Charset chosen = options.encoding();
    try (InputStream in = file.open()) {
      in.mark(Long.BYTES);
      byte[] start = in.readNBytes(Long.BYTES);
      in.reset();
      for (ByteOrderMark mark : MARKS) {
        if (Arrays.equals(
            mark.getBytes(), Arrays.copyOf(start, Math.min(start.length, mark.length())))) {
          return Charset.forName(mark.getCharsetName());
        }
      }
      String magic = new String(start, StandardCharsets.ISO_8859_1);
      if (BINARY_STARTS.stream().anyMatch(magic::startsWith)) {
        throw new IOException("it is not text, but a workbook, an archive or Parquet");
      }
      if (chosen != null) {
        return chosen;
      }
      if (start.length > 1 && (start[0] == 0) != (start[1] == 0)) {
        return start[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
      }
      if (isUtf8(in, cancellation)) {
        return StandardCharsets.UTF_8;
      }
    }
    try (InputStream in = file.open()) {
      return western(file, in, cancellation);
    }
  }

  private static boolean isUtf8(InputStream in, Cancellation cancellation) throws IOException {
    byte[] bytes = new byte[SourceFile.BUFFER_SIZE];
    int kept = 0;
    while (true) {
      cancellation.check();
      int count = kept + in.readNBytes(bytes, kept, bytes.length - kept);
      if (count < bytes.length) {
        return Utf8.isWellFormed(bytes, 0, count);
      }
      // The last character may be incomplete, and waits for the next round.
      kept = 1;
      while (kept < Integer.BYTES && (bytes[count - kept] & 0xC0) == 0x80) {
        kept++;
      }
      if (!Utf8.isWellFormed(bytes, 0, count - kept)) {
        return false;
      }
      System.arraycopy(bytes, count - kept, bytes, 0, kept);
    }
  }

  /** Returns the text after any byte order mark. */
  static BufferedReader open(SourceFile file, Charset charset, LongConsumer meter)
      throws IOException {
    BufferedReader text =
        new BufferedReader(
            new InputStreamReader(file.open(meter), charset.newDecoder()), SourceFile.BUFFER_SIZE);
    try {
      text.mark(1);
      if (text.read() != ByteOrderMark.UTF_BOM) {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  /** Tells a file in Windows-1252 from damaged UTF-8, and from other scripts' code pages. */
  private static Charset western(SourceFile file, InputStream in, Cancellation cancellation)
      throws IOException {
    Reader text =
        new InputStreamReader(
            in,
            StandardCharsets.UTF_8
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .replaceWith("\uFFFF"));
    char[] buffer = new char[SourceFile.BUFFER_SIZE];
    long line = 1;
    long firstBadLine = 0;
    long good = 0;
    long bad = 0;
    int run = 0;
    boolean foreign = false;
    for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
      cancellation.check();
      for (int i = 0; i < count; i++) {
        char c = buffer[i];
        if (c < 0x80) {
          run = 0;
          line += c == '\n' ? 1 : 0;
          continue;
        }
        foreign |= ++run >= FOREIGN_RUN;
        if (c != '\uFFFF') {
          good++;
        } else if (bad++ == 0) {
          firstBadLine = line;
        }
      }
    }
    if (foreign || 2 * good >= bad) {
      throw SqlState.BAD_VALUE.error(
          file.at(firstBadLine)
              + ": the text is neither UTF-8 nor Windows-1252; name its encoding in the option"
              + " encoding");
    }
    return WINDOWS_1252;
  }
}
