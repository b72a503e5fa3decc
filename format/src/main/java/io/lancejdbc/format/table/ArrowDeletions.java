package io.lancejdbc.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.airlift.compress.zstd.ZstdDecompressor;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.file.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads the Arrow IPC file of one column of deleted offsets. Arrow's own reader allocates whatever
 * a damaged length asks for.
 */
final class ArrowDeletions {
  private static final ByteBuffer MAGIC = ByteBuffer.wrap("ARROW1".getBytes(UTF_8));
  private static final int CONTINUATION = -1;
  private static final long NOT_COMPRESSED = -1;
  private static final int MAX_PADDING_BYTES = 64;

  /** Distinct integers shrink far less than this. */
  private static final int MAX_COMPRESSION_RATIO = 256;

  private ArrowDeletions() {}

  static RoaringBitmap parse(byte[] bytes, int physicalRows) throws IOException {
    try {
      ByteBuffer file = Bytes.view(bytes, 0, bytes.length);
      Footer footer = footer(file);
      RoaringBitmap rows = new RoaringBitmap();
      for (int i = 0; i < footer.recordBatchesLength(); i++) {
        int[] offsets = offsets(file, footer.recordBatches(i), physicalRows);
        long expected = rows.getLongCardinality() + offsets.length;
        Arrays.sort(offsets);
        rows.add(offsets);
        expect(rows.getLongCardinality() == expected);
      }
      return rows;
    } catch (RuntimeException e) {
      // FlatBuffers leaves the checks of its positions to the buffer.
      throw new MalformedFileException("it is no Arrow file", e);
    }
  }

  private static Footer footer(ByteBuffer file) throws MalformedFileException {
    int magic = file.limit() - MAGIC.limit();
    expect(file.slice(magic, MAGIC.limit()).equals(MAGIC));
    int end = magic - Integer.BYTES;
    int length = file.getInt(end);
    Footer footer = Footer.getRootAsFooter(file.slice(end - length, length));
    Schema schema = footer.schema();
    expect(schema.fieldsLength() == 1 && schema.fields(0).typeType() == Type.Int);
    expect(((Int) schema.fields(0).type(new Int())).bitWidth() == Integer.SIZE);
    expect(footer.recordBatchesLength() > 0);
    return footer;
  }

  private static int[] offsets(ByteBuffer file, Block block, int physicalRows) throws IOException {
    ByteBuffer header = slice(file, block.offset(), block.metaDataLength());
    header.position(header.getInt(0) == CONTINUATION ? Long.BYTES : Integer.BYTES);
    Message message = Message.getRootAsMessage(header);
    expect(message.headerType() == MessageHeader.RecordBatch);
    RecordBatch batch = (RecordBatch) message.header(new RecordBatch());
    long count = batch.length();
    expect(count >= 0 && count <= physicalRows && batch.buffersLength() == 2);
    expect(batch.variadicBufferCountsLength() == 0);
    expect(batch.nodes(0).length() == count && batch.nodes(0).nullCount() == 0);
    ByteBuffer body = slice(file, block.offset() + block.metaDataLength(), block.bodyLength());
    // The validity is not needed, but Lance's library ends the process on a wrong place or size.
    ByteBuffer validity = slice(body, batch.buffers(0).offset(), batch.buffers(0).length());
    expect(
        batch.compression() == null
            || !validity.hasRemaining()
            || validity.getLong() <= physicalRows + (long) MAX_PADDING_BYTES);
    Buffer buffer = batch.buffers(1);
    ByteBuffer values = slice(body, buffer.offset(), buffer.length());
    if (batch.compression() != null && count > 0) {
      values = decompress(values, batch.compression(), count * Integer.BYTES);
    }
    expect(values.remaining() >= count * Integer.BYTES);
    int[] offsets = new int[(int) count];
    values.asIntBuffer().get(offsets);
    return offsets;
  }

  private static ByteBuffer decompress(ByteBuffer stored, BodyCompression compression, long needed)
      throws IOException {
    long length = stored.getLong();
    if (length == NOT_COMPRESSED) {
      return stored;
    }
    if (compression.codec() == CompressionType.LZ4_FRAME) {
      throw new UnsupportedFormatException("deletion files compressed with LZ4");
    }
    expect(length <= needed + MAX_PADDING_BYTES);
    expect(length <= (long) stored.remaining() * MAX_COMPRESSION_RATIO);
    byte[] plain = new byte[Math.toIntExact(length)];
    int start = stored.arrayOffset() + stored.position();
    int written =
        new ZstdDecompressor()
            .decompress(stored.array(), start, stored.remaining(), plain, 0, plain.length);
    expect(written == length);
    return Bytes.view(plain, 0, plain.length);
  }

  private static ByteBuffer slice(ByteBuffer whole, long position, long length) {
    return whole
        .slice(Math.toIntExact(position), Math.toIntExact(length))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void expect(boolean condition) throws MalformedFileException {
    if (!condition) {
      throw new MalformedFileException("it is no list of distinct offsets");
    }
  }
}
