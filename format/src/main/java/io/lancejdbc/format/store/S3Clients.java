package io.lancejdbc.format.store;

import com.google.common.base.Suppliers;
import io.lancejdbc.format.store.S3Bucket.Headers;
import io.lancejdbc.format.store.S3Transport.Login;
import io.lancejdbc.format.store.StoreException.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.NOPLogger;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.endpoints.EndpointUrl;
import software.amazon.awssdk.http.auth.aws.internal.signer.DefaultV4RequestSigner;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.utils.Logger;
import software.amazon.awssdk.utils.Md5Utils;

/** Sets up Amazon's client from Lance's options, for S3 and the services that imitate it. */
final class S3Clients {
  private static final String ENCRYPTION = "x-amz-server-side-encryption";

  /** What Lance signs for where an endpoint is given without a region. */
  private static final String DEFAULT_REGION = "us-west-2";

  /** One for the process, since it keeps what a login gave until that expires. */
  private static final Supplier<AwsCredentialsProvider> DEFAULT_CHAIN =
      Suppliers.memoize(() -> DefaultCredentialsProvider.builder().build());

  static {
    silenceSigner();
  }

  private S3Clients() {}

  static Bucket amazon(String bucket, Settings settings) throws IOException {
    Transport transport = new Transport(settings);
    String endpoint = settings.get("endpoint_url_s3", "endpoint", "endpoint_url");
    String region = settings.get("region", "default_region");
    if (region == null) {
      region = endpoint == null ? regionOf(bucket, transport) : DEFAULT_REGION;
    }
    boolean virtual = settings.isOn("virtual_hosted_style_request");
    S3ClientBuilder client =
        builder(settings, transport, Login.SIGNED)
            .region(Region.of(region))
            .credentialsProvider(credentials(settings))
            .forcePathStyle(!virtual && !isExpress(bucket));
    if (endpoint != null) {
      URI url = Settings.url("endpoint", endpoint);
      if (virtual) {
        // To Lance such an endpoint names the bucket already.
        Endpoint whole = Endpoint.builder().endpointUrl(EndpointUrl.fromUri(url)).build();
        client.endpointProvider(request -> CompletableFuture.completedFuture(whole));
      } else {
        client.endpointOverride(url);
      }
    }
    return new S3Bucket(client.build(), bucket, amazonHeaders(settings));
  }

  /** Connects to Alibaba's OSS or Tencent's COS. */
  static Bucket compatible(String service, String bucket, Settings settings) throws IOException {
    S3Client client =
        builder(settings, new Transport(settings), Login.SIGNED)
            .endpointOverride(Settings.url("endpoint", settings.require("endpoint")))
            .region(Region.of(Objects.requireNonNullElse(settings.get("region"), DEFAULT_REGION)))
            .credentialsProvider(
                Objects.requireNonNullElse(keys(settings), AnonymousCredentialsProvider.create()))
            .build();
    Map<String, String> ifAbsent = Map.of("x-" + service + "-forbid-overwrite", "true");
    return new S3Bucket(client, bucket, new Headers(Map.of(), Map.of(), ifAbsent));
  }

  /** Starts a client that tries once, and sends Amazon's checksums only when asked to. */
  static S3ClientBuilder builder(Settings settings, Transport transport, Login login) {
    Map<String, String> headers = settings.headers();
    if (settings.isOn("request_payer")) {
      headers.put("x-amz-request-payer", "requester");
    }
    return S3Client.builder()
        .httpClient(new S3Transport(transport, login))
        .requestChecksumCalculation(
            settings.get("checksum_algorithm") == null
                ? RequestChecksumCalculation.WHEN_REQUIRED
                : RequestChecksumCalculation.WHEN_SUPPORTED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
        .overrideConfiguration(
            client -> {
              client.retryStrategy(AwsRetryStrategy.doNotRetry());
              // A profile may name an endpoint that the given keys are not meant for.
              client.defaultProfileFile(ProfileFile.aggregator().build());
              headers.forEach(client::putHeader);
            });
  }

  static boolean isExpress(String bucket) {
    return bucket.endsWith("--x-s3");
  }

  /** S3 tells anybody the region of a bucket, even in a refusal. */
  private static String regionOf(String bucket, Transport transport) throws IOException {
    URI url = URI.create("https://s3.amazonaws.com/" + PercentEncoding.encodePath(bucket));
    return transport
        .exchange("HEAD", url, Map.of(), new byte[0])
        .headers()
        .firstValue("x-amz-bucket-region")
        .orElseThrow(() -> new StoreException(Fault.REFUSED, "S3 knows no bucket " + bucket));
  }

  private static AwsCredentialsProvider credentials(Settings settings) {
    if (settings.isOn("skip_signature")) {
      return AnonymousCredentialsProvider.create();
    }
    AwsCredentialsProvider keys = keys(settings);
    if (keys != null) {
      return keys;
    }
    return () -> {
      try {
        return DEFAULT_CHAIN.get().resolveCredentials();
      } catch (RuntimeException e) {
        throw new UncheckedIOException(StoreException.noCredentials("S3"));
      }
    };
  }

  private static @Nullable AwsCredentialsProvider keys(Settings settings) {
    String[] idNames = {"access_key_id", "secret_id"};
    String[] tokenNames = {"session_token", "security_token", "token"};
    String id = settings.get(idNames);
    String secret = settings.get("secret_access_key", "access_key_secret", "secret_key");
    if (id == null || secret == null) {
      return null;
    }
    // The environment's token belongs to the environment's key.
    String token =
        settings.isGiven(idNames) && !settings.isGiven(tokenNames)
            ? null
            : settings.get(tokenNames);
    return StaticCredentialsProvider.create(
        token == null
            ? AwsBasicCredentials.create(id, secret)
            : AwsSessionCredentials.create(id, secret, token));
  }

  private static Headers amazonHeaders(Settings settings) throws StoreException {
    Map<String, String> ofContent = new HashMap<>();
    Map<String, String> ofCreation = new HashMap<>();
    String encryption = settings.get("server_side_encryption");
    if ("sse-c".equals(encryption)) {
      String key = settings.require("sse_customer_key_base64");
      ofContent.put(ENCRYPTION + "-customer-algorithm", "AES256");
      ofContent.put(ENCRYPTION + "-customer-key", key);
      ofContent.put(
          ENCRYPTION + "-customer-key-MD5", Md5Utils.md5AsBase64(Base64.getDecoder().decode(key)));
    } else if (encryption != null) {
      ofCreation.put(ENCRYPTION, encryption);
      ofCreation.put(ENCRYPTION + "-aws-kms-key-id", settings.get("sse_kms_key_id"));
      ofCreation.put(ENCRYPTION + "-bucket-key-enabled", settings.get("sse_bucket_key_enabled"));
      ofCreation.values().removeIf(Objects::isNull);
    }
    return new Headers(ofContent, ofCreation, Map.of("If-None-Match", "*"));
  }

  /** The signer logs each session token at DEBUG, and has no setting against that. */
  private static void silenceSigner() {
    try {
      Field logger = DefaultV4RequestSigner.class.getDeclaredField("LOG");
      Field target = Logger.class.getDeclaredField("log");
      logger.setAccessible(true);
      target.setAccessible(true);
      target.set(logger.get(null), NOPLogger.NOP_LOGGER);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // The application has chosen another version of the client, and its log level decides.
    }
  }
}
