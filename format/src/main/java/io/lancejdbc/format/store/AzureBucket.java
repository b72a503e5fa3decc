package io.lancejdbc.format.store;

import com.azure.core.http.rest.PagedFlux;
import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.FluxUtil;
import com.azure.storage.blob.BlobContainerAsyncClient;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.DownloadRetryOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobAsyncClient;
import com.google.common.base.Strings;
import io.lancejdbc.format.store.Store.Entry;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * A container of Azure's Blob service. The blocking client would log each missing blob as an error.
 */
record AzureBucket(BlobContainerAsyncClient container) implements Bucket {
  @Override
  public byte[] read(String key) {
    return get(key, new BlobRange(0));
  }

  @Override
  public byte[] read(String key, long position, int length) {
    return get(key, new BlobRange(position, (long) length));
  }

  private byte[] get(String key, BlobRange range) {
    DownloadRetryOptions once = new DownloadRetryOptions().setMaxRetryRequests(0);
    return await(
        blob(key)
            .downloadStreamWithResponse(range, once, null, false)
            .flatMap(
                answer ->
                    FluxUtil.collectBytesFromNetworkResponse(
                        answer.getValue(), answer.getHeaders())));
  }

  @Override
  public Entry describe(String key) {
    BlobProperties file = await(blob(key).getProperties());
    return new Entry(
        key, false, file.getBlobSize(), file.getLastModified().toInstant(), file.getETag());
  }

  @Override
  public Page list(String prefix, boolean deep, int limit, @Nullable String token) {
    ListBlobsOptions options = new ListBlobsOptions().setPrefix(Strings.emptyToNull(prefix));
    options.setMaxResultsPerPage(limit).setDetails(new BlobListDetails().setRetrieveMetadata(deep));
    PagedFlux<BlobItem> all =
        deep ? container.listBlobs(options) : container.listBlobsByHierarchy("/", options);
    PagedResponse<BlobItem> page =
        await((token == null ? all.byPage() : all.byPage(token)).take(1).single());
    return new Page(
        page.getValue().stream().map(AzureBucket::entry).toList(),
        Strings.emptyToNull(page.getContinuationToken()));
  }

  private static Entry entry(BlobItem item) {
    // An account with a hierarchical namespace has a blob for each folder.
    Map<String, String> metadata = item.getMetadata();
    if (item.isPrefix() || (metadata != null && "true".equals(metadata.get("hdi_isfolder")))) {
      return new Entry(item.getName(), true, 0, Instant.EPOCH);
    }
    BlobItemProperties file = item.getProperties();
    Instant modified = file.getLastModified().toInstant();
    return new Entry(item.getName(), false, file.getContentLength(), modified, file.getETag());
  }

  @Override
  public boolean isOrdered() {
    return true;
  }

  @Override
  public void put(String key, byte[] bytes, boolean ifAbsent) {
    BlockBlobSimpleUploadOptions upload =
        new BlockBlobSimpleUploadOptions(BinaryData.fromBytes(bytes))
            .setRequestConditions(
                new BlobRequestConditions().setIfNoneMatch(ifAbsent ? "*" : null));
    blob(key).uploadWithResponse(upload).block();
  }

  @Override
  public void delete(String key) {
    blob(key).delete().block();
  }

  /** Azure has no uploads, only blocks with ids of our choice and of one length. */
  @Override
  public String startUpload(String key) {
    return UUID.randomUUID().toString();
  }

  @Override
  public String putPart(String key, String upload, int number, byte[] bytes) {
    String name = upload + Strings.padStart(String.valueOf(number), 6, '0');
    String id = Base64.getEncoder().encodeToString(name.getBytes(StandardCharsets.UTF_8));
    blob(key).stageBlock(id, BinaryData.fromBytes(bytes)).block();
    return id;
  }

  @Override
  public void finishUpload(String key, String upload, List<String> parts) {
    blob(key).commitBlockList(parts, true).block();
  }

  @Override
  public void abortUpload(String key, String upload) {
    // Azure drops the blocks after a week.
  }

  private static <T> T await(Mono<T> answer) {
    return answer.blockOptional().orElseThrow();
  }

  private BlockBlobAsyncClient blob(String key) {
    return container.getBlobAsyncClient(key).getBlockBlobAsyncClient();
  }
}
