package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;

/** An HTTP service that speaks JSON. It throws the namespace API's exceptions. */
public interface JsonService extends AutoCloseable {
  /** Sends a request that changes nothing and may be repeated, and returns its answer's object. */
  JsonNode read(Call call);

  /** Sends a request once; {@link UnknownOutcomeException} if it may have taken effect. */
  void change(Call call);

  @Override
  void close();
}
