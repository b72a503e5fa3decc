package io.lancejdbc.file;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** A new file of UTF-8 text. */
record TextOutput(Path path, boolean gzip) {
  Writer open() throws IOException {
    OutputStream file = Files.newOutputStream(path);
    try {
      OutputStream bytes = gzip ? new GZIPOutputStream(file, SourceFile.BUFFER_SIZE) : file;
      return new BufferedWriter(
          new OutputStreamWriter(bytes, StandardCharsets.UTF_8), SourceFile.BUFFER_SIZE);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }
}
