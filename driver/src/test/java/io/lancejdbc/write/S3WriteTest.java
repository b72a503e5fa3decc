package io.lancejdbc.write;

import io.lancejdbc.testing.MirroredBucket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("services")
final class S3WriteTest extends TransactionSuite {
  @RegisterExtension final MirroredBucket bucket = new MirroredBucket();

  @Override
  String url() {
    return bucket.url(root) + "?";
  }
}
