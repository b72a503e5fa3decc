package io.lancejdbc.format;

/** A row's address: the id of its fragment in the high 32 bits, and its offset there in the low. */
public final class RowAddress {

  private RowAddress() {}

  public static long of(long fragment, long offset) {
    return fragment << Integer.SIZE | offset;
  }

  public static int fragment(long address) {
    return (int) (address >>> Integer.SIZE);
  }

  public static int offset(long address) {
    return (int) address;
  }
}
