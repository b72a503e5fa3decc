package io.lancejdbc.engine.function.string;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.STRING;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.BLOB;
import static io.lancejdbc.engine.type.DataType.VARBINARY;
import static io.lancejdbc.engine.type.DataType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.type.SqlText;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Function;

/** Digests, identifiers, and conversions between text and bytes. */
final class EncodingFunctions {
  private static final int BLOB_CHUNK = 4 << 20;

  private EncodingFunctions() {}

  static void register(FunctionRegistry registry) {
    defineDigest(registry.define("md5", STRING), "MD5");
    defineDigest(registry.define("sha1", STRING), "SHA-1");
    defineDigest(registry.define("sha256", STRING), "SHA-256");
    defineDigest(registry.define("sha512", STRING), "SHA-512");
    defineEncoder(registry.define("hex", STRING), HexFormat.of().withUpperCase()::formatHex)
        .overload(
            VARCHAR,
            rowWise(values -> Long.toHexString((long) values[0]).toUpperCase(Locale.ROOT)),
            BIGINT);
    defineEncoder(registry.define("to_hex", STRING), HexFormat.of()::formatHex)
        .overload(VARCHAR, rowWise(values -> Long.toHexString((long) values[0])), BIGINT);
    defineEncoder(registry.define("to_base64", STRING, "base64"), bytes -> encode(bytes, "base64"));
    registry
        .define("bin", STRING, "to_bin")
        .overload(VARCHAR, rowWise(values -> Long.toBinaryString((long) values[0])), BIGINT);
    registry
        .define("from_hex", STRING, "unhex")
        .overload(VARBINARY, rowWise(values -> decode((String) values[0], "hex")), VARCHAR);
    registry
        .define("from_base64", STRING, "unbase64")
        .overload(VARBINARY, rowWise(values -> decode((String) values[0], "base64")), VARCHAR);
    Call.Implementation encode = rowWise(values -> encode(bytes(values[0]), (String) values[1]));
    registry
        .define("encode", STRING)
        .overload(VARCHAR, encode, VARBINARY, VARCHAR)
        .overload(VARCHAR, encode, VARCHAR, VARCHAR)
        .overload(VARCHAR, encode, BLOB, VARCHAR)
        .overload(VARBINARY, rowWise(values -> bytes(values[0])), VARCHAR);
    registry
        .define("decode", STRING)
        .overload(
            VARBINARY,
            rowWise(values -> decode((String) values[0], (String) values[1])),
            VARCHAR,
            VARCHAR)
        .overload(VARCHAR, rowWise(values -> text(bytes(values[0]), "UTF-8")), VARBINARY);
    Call.Implementation convert = rowWise(values -> text(bytes(values[0]), (String) values[1]));
    registry
        .define("convert_from", STRING)
        .overload(VARCHAR, convert, VARBINARY, VARCHAR)
        .overload(VARCHAR, convert, BLOB, VARCHAR);
    registry
        .define("convert_to", STRING)
        .overload(VARBINARY, rowWise(EncodingFunctions::convertTo), VARCHAR, VARCHAR);
  }

  private static FunctionDefinition defineEncoder(
      FunctionDefinition definition, Function<byte[], String> encoder) {
    return defineOnBytes(definition, rowWise(values -> encoder.apply(bytes(values[0]))));
  }

  private static FunctionDefinition defineOnBytes(
      FunctionDefinition definition, Call.Implementation implementation) {
    return definition
        .overload(VARCHAR, implementation, VARCHAR)
        .overload(VARCHAR, implementation, VARBINARY)
        .overload(VARCHAR, implementation, BLOB);
  }

  private static void defineDigest(FunctionDefinition definition, String algorithm) {
    defineOnBytes(
        definition,
        (call, context) -> {
          MessageDigest digest = newDigest(algorithm);
          return rowWise(call, context, values -> digest(digest, values[0], context));
        });
  }

  private static MessageDigest newDigest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw SqlState.NOT_SUPPORTED.error("This Java runtime does not offer " + algorithm, e);
    }
  }

  private static String digest(MessageDigest digest, Object value, ExecutionContext context) {
    if (value instanceof BlobValue blob) {
      for (long offset = 0; offset < blob.length(); offset += BLOB_CHUNK) {
        context.cancellation().check();
        digest.update(blob.read(offset, (int) Math.min(BLOB_CHUNK, blob.length() - offset)));
      }
    } else {
      digest.update(bytes(value));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static byte[] bytes(Object value) {
    if (value instanceof BlobValue blob) {
      new ResultSize("reading a BLOB").add(blob.length(), 1);
      return blob.readAll();
    }
    return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
  }

  private static String encode(byte[] bytes, String format) {
    return isHex(format)
        ? HexFormat.of().formatHex(bytes)
        : Base64.getEncoder().encodeToString(bytes);
  }

  private static byte[] decode(String text, String format) {
    String digits = CharMatcher.whitespace().removeFrom(text);
    try {
      return isHex(format) ? HexFormat.of().parseHex(digits) : Base64.getDecoder().decode(digits);
    } catch (IllegalArgumentException e) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The text is not valid " + format + ": " + e.getMessage(), e);
    }
  }

  private static boolean isHex(String format) {
    if (!format.equalsIgnoreCase("hex") && !format.equalsIgnoreCase("base64")) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Unknown encoding " + SqlText.string(format) + "; use 'hex' or 'base64'");
    }
    return format.equalsIgnoreCase("hex");
  }

  private static String text(byte[] bytes, String charset) {
    try {
      return charset(charset).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw SqlState.BAD_VALUE.error(
          "The bytes are not valid " + charset + "; hex() shows them", e);
    }
  }

  private static byte[] convertTo(Object[] values) {
    String text = (String) values[0];
    Charset charset = charset((String) values[1]);
    if (!charset.canEncode() || !charset.newEncoder().canEncode(text)) {
      throw SqlState.BAD_VALUE.error("The text has a character that " + charset + " lacks");
    }
    return text.getBytes(charset);
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw SqlState.INVALID_ARGUMENT.error(
          "Unknown character set " + SqlText.string(name) + "; use one such as 'UTF8' or 'LATIN1'",
          e);
    }
  }
}
