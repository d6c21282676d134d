package org.payrequire.quality.probe;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnixPingTest extends ProbeFixture {
  @Test
  void countsUnsentRequestsAtTheEndOfTruncatedOutput() {
    String reply = "64 bytes from 192.0.2.7: icmp_seq=%s ttl=64 time=20.0 ms\n";
    String failure = "ping: sendmsg: Network is unreachable\n";
    assertThat(readWorst(reply.formatted(1) + failure + reply.formatted(3) + failure.repeat(2)))
        .endsWith("loss 0.6");
  }

  private static final String REPLY =
      "64 bytes from 198.51.100.4: icmp_seq=%s ttl=60 time=8.0 ms\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "6 packets transmitted, 4 received, +1 duplicates, +2 errors, 33.3333% packet loss",
        "6 packets transmitted, 4 packets received, 1 duplicates, 33% packet loss",
        "6 Pakete übertragen, 4 empfangen,+1 beschädigt, 33,3333% Paketverlust, Zeit 5007ms",
        "6 paquets transmis, 4 reçus, +2 erreurs, 33,3333\u202f% paquets perdus, temps 5007 ms",
        "6 paket iletildi, 4 alındı, %33,3333 paket kaybı, zaman 5007ms",
        "Передано 6 пакетів, отримано 4, +2 помилок, втрачено 33,3333% пакетів, час 5007 мс",
        "送信パケット数 6, 受信パケット数 4, +1 重複, パケット損失 33.3333%, 時間 5007ミリ秒",
        "已发送 6 个包， 已接收 4 个包, +2 错误, 33.3333% 包丢失, 耗时 5007 毫秒"
      })
  void readsALocalizedSummary(String counts) {
    String times = "rtt мін/сер/макс/mdev = 7,500/9,000/12,250/1,500 мс, pipe 2\n";

    assertThat(readWorst("--- h ---\n" + counts + "\n" + times))
        .isEqualTo("delay 4.5 jitter 1.5 loss 0.3333");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PING h (198.51.100.4) 56(84) bytes of data. | [1700000000.123456] 64 bytes from h (198.51.100.4): icmp_seq=# ttl=60 time=8.50 ms | (DUP!) | [1700000001.5] no answer yet for icmp_seq=# | 1
          PING h (198.51.100.4) 56 (84) datových bajtů. | 64 bajtů od h: pořadí=# TTL=60 čas=8,50 ms | (DUPL!) | žádná odpověď pro pořadí=# | 1
          PING h (198.51.100.4) 56(84) 字节的数据。 | 64 字节，来自 h: icmp_seq=# ttl=60 时间=8.50 毫秒 | (重复!) | icmp_seq=# 未响应 | 1
          PING h (198.51.100.4) 56(84) バイトのデータ | 64 バイト応答 送信元 h: icmp_seq=# ttl=60 時間=8.50ミリ秒 | (重複!) | 送信元 198.51.100.1 icmp_seq=# 到達不能 | 1
          ПІНГ h (198.51.100.4) 56(84) байтів даних. | 64 байтів з h: icmp_seq=# ttl=60 час=8.50 мс | (DUP!) | З 198.51.100.1 icmp_seq=# Frag needed (mtu = 1400) | 1
          PING h(h (2001:db8::a)) 56 Datenbytes | 64 Bytes von h (2001:db8::a): icmp_seq=# ttl=60 Zeit=8.50 ms | (DUP!) | Von 2001:db8::1 icmp_seq=# Ziel nicht erreichbar | 1
          PING h (198.51.100.4): 56 data bytes | 64 bytes from 198.51.100.4: seq=# ttl=60 time=8.500 ms | (DUP!) | Request timeout for icmp_seq # | 0
          PING6(56=40+8+8 bytes) 2001:db8::b --> 2001:db8::a | 16 bytes from 2001:db8::a, icmp_seq=# hlim=60 time=8.500 ms | (DUP!) | Request timeout for icmp_seq=# | 0
          """)
  void countsATruncatedRunBySequenceNumbers(
      String header, String reply, String duplicateFlag, String failure, int first) {
    String run =
        String.join(
            "\n",
            header,
            failure.replace("#", "" + (first + 1)),
            reply.replace("#", "" + (first + 2)),
            reply.replace("#", "" + (first + 2)).replace("8", "9") + " " + duplicateFlag,
            reply.replace("#", "" + (first + 1)),
            failure.replace("#", "" + (first + 4)),
            "^C\nuser@h:~$ ");

    assertThat(readWorst(run)).isEqualTo("delay 4.25 jitter 0 loss 0.6");
  }

  @Test
  void doesNotCountATruncatedReplyAsLost() {
    String last = REPLY.formatted(2);
    for (int length = 0; length < last.length(); length++) {
      assertThat(readWorst(REPLY.formatted(1) + last.substring(0, length)))
          .isEqualTo("delay 4 jitter 0 loss 0");
    }
  }

  @Test
  void doesNotCountAReplyTruncatedBeforeALineEndAsLost() {
    assertThat(readWorst(REPLY.formatted(1) + "64 bytes from h: icmp_seq=2 tt\n"))
        .endsWith("loss 0");
  }

  @Test
  void ignoresInterimStatistics() {
    String interim = "1/2 packets, 50% loss, min/avg/ewma/max = 1.0/2.0/3.0/4.0 ms\n";

    assertThat(readWorst(REPLY.formatted(1) + interim + REPLY.formatted(2)))
        .isEqualTo("delay 4 jitter 0 loss 0");
  }

  @Test
  void convertsMicroseconds() {
    assertThat(readWorst(REPLY.formatted(1).replace("8.0 ms", "500 usec")))
        .startsWith("delay 0.25");
  }

  @Test
  void refusesAmbiguousOrContradictoryOutput() {
    String replies = REPLY.formatted(1) + REPLY.formatted(2);

    assertRefused(replies + replies, "ambiguous");
    assertRefused(replies + "...\n" + REPLY.formatted(90), "ambiguous");
    assertRefused(replies + REPLY.formatted(3).replace("ms", "ms (BAD CHECKSUM!)"), "ambiguous");
    assertRefused(replies + "3 gesendet, 2 empfangen, 80% Verlust\n", "disagree");
    assertRefused(replies + "3 packets transmitted, 1 received\n", "disagree");
  }
}
