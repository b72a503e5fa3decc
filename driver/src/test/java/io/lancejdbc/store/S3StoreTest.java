package io.lancejdbc.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.store.NewFile;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.testing.S3Server;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("services")
final class S3StoreTest extends StoreContract {
  @Override
  String scheme() {
    return "s3";
  }

  @Override
  Map<String, String> options() {
    return S3Server.shared().storageOptions();
  }

  @Test
  void checksumsMayBeAskedFor() throws IOException {
    Map<String, String> options = new HashMap<>(options());
    options.put("aws_checksum_algorithm", "sha256");
    try (NewFile file = Stores.open(folder, options).create("large")) {
      file.write(new byte[11 << 20], 0, 11 << 20);
      file.finish();
    }

    assertThat(store.find("large").size()).isEqualTo(11 << 20);
  }

  @Test
  void aVirtualHostsEndpointNamesTheBucketItself() throws IOException {
    Map<String, String> options = new HashMap<>(options());
    options.put("aws_endpoint", options.get("aws_endpoint") + "/lake");
    options.put("virtual_hosted_style_request", "true");
    store.put("a $b", new byte[] {7}, true);

    assertThat(Stores.open(folder, options).read("a $b")).containsExactly(7);
  }
}
