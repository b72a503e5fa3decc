package io.lancejdbc.format.store;

import com.google.common.base.Strings;
import com.google.common.io.ByteStreams;
import io.lancejdbc.format.store.Store.Entry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A bucket of any service that speaks S3's protocol. */
record S3Bucket(S3Client client, String name, Headers headers) implements Bucket {
  /**
   * What requests carry beyond the protocol that all services share.
   *
   * @param ofContent for those that touch an object's bytes
   * @param ofCreation for those that start an object
   * @param ifAbsent for those that must not replace one
   */
  record Headers(
      Map<String, String> ofContent,
      Map<String, String> ofCreation,
      Map<String, String> ifAbsent) {}

  @Override
  public byte[] read(String key) throws IOException {
    return get(key, null);
  }

  @Override
  public byte[] read(String key, long position, int length) throws IOException {
    return get(key, "bytes=" + position + "-" + (position + length - 1));
  }

  private byte[] get(String key, @Nullable String range) throws IOException {
    try (var body =
        client.getObject(
            get -> get.bucket(name).key(key).range(range).overrideConfiguration(content()))) {
      Long length = body.response().contentLength();
      if (length == null) {
        return body.readAllBytes();
      }
      byte[] bytes = new byte[Math.toIntExact(length)];
      ByteStreams.readFully(body, bytes);
      return bytes;
    }
  }

  @Override
  public Entry describe(String key) {
    HeadObjectResponse head =
        client.headObject(get -> get.bucket(name).key(key).overrideConfiguration(content()));
    Instant modified = Objects.requireNonNullElse(head.lastModified(), Instant.EPOCH);
    return new Entry(key, false, head.contentLength(), modified, head.eTag());
  }

  @Override
  public Page list(String prefix, boolean deep, int limit, @Nullable String token)
      throws StoreException {
    ListObjectsV2Response page =
        client.listObjectsV2(
            list ->
                list.bucket(name)
                    .prefix(Strings.emptyToNull(prefix))
                    .delimiter(deep ? null : "/")
                    .maxKeys(limit)
                    .continuationToken(token));
    List<Entry> entries = new ArrayList<>();
    for (S3Object file : page.contents()) {
      entries.add(new Entry(file.key(), false, file.size(), file.lastModified(), file.eTag()));
    }
    page.commonPrefixes()
        .forEach(folder -> entries.add(new Entry(folder.prefix(), true, 0, Instant.EPOCH)));
    String next = Strings.emptyToNull(page.nextContinuationToken());
    if (next == null && Boolean.TRUE.equals(page.isTruncated())) {
      throw StoreException.garbled();
    }
    return new Page(entries, next);
  }

  @Override
  public boolean isOrdered() {
    return !S3Clients.isExpress(name);
  }

  @Override
  public void put(String key, byte[] bytes, boolean ifAbsent) throws StoreException {
    var extra = creation().andThen(adding(ifAbsent ? headers.ifAbsent() : Map.of()));
    checked(
        client
            .putObject(put -> put.bucket(name).key(key).overrideConfiguration(extra), body(bytes))
            .eTag());
  }

  @Override
  public void delete(String key) {
    client.deleteObject(delete -> delete.bucket(name).key(key));
  }

  @Override
  public String startUpload(String key) throws StoreException {
    return checked(
        client
            .createMultipartUpload(
                start -> start.bucket(name).key(key).overrideConfiguration(creation()))
            .uploadId());
  }

  @Override
  public String putPart(String key, String upload, int number, byte[] bytes) throws StoreException {
    return checked(
        client
            .uploadPart(
                put ->
                    put.bucket(name)
                        .key(key)
                        .uploadId(upload)
                        .partNumber(number)
                        .overrideConfiguration(content()),
                body(bytes))
            .eTag());
  }

  @Override
  public void finishUpload(String key, String upload, List<String> parts) throws StoreException {
    List<CompletedPart> numbered = new ArrayList<>();
    for (String part : parts) {
      numbered.add(CompletedPart.builder().partNumber(numbered.size() + 1).eTag(part).build());
    }
    checked(
        client
            .completeMultipartUpload(
                finish ->
                    finish
                        .bucket(name)
                        .key(key)
                        .uploadId(upload)
                        .multipartUpload(whole -> whole.parts(numbered)))
            .eTag());
  }

  @Override
  public void abortUpload(String key, String upload) {
    client.abortMultipartUpload(abort -> abort.bucket(name).key(key).uploadId(upload));
  }

  /** A write counts only if the store names its result, which a login page does not. */
  private static String checked(@Nullable String id) throws StoreException {
    if (id == null) {
      throw StoreException.garbled();
    }
    return id;
  }

  private static RequestBody body(byte[] bytes) {
    return RequestBody.fromContentProvider(
        () -> new ByteArrayInputStream(bytes), bytes.length, "application/octet-stream");
  }

  private Consumer<AwsRequestOverrideConfiguration.Builder> content() {
    return adding(headers.ofContent());
  }

  private Consumer<AwsRequestOverrideConfiguration.Builder> creation() {
    return content().andThen(adding(headers.ofCreation()));
  }

  private static Consumer<AwsRequestOverrideConfiguration.Builder> adding(
      Map<String, String> extra) {
    return request -> extra.forEach(request::putHeader);
  }
}
