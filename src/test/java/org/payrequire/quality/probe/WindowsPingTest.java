package org.payrequire.quality.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowsPingTest extends ProbeFixture {
  /** For each language: header, source, size, time, timeout, ICMP error, counts and times. */
  private static final String LANGUAGES =
      """
      Pinging @ with 32 bytes of data:|Reply from @: |bytes=32 |time=%sms|Request timed out.|TTL expired in transit.|Packets: Sent = %s, Received = %s, Lost = %s (9%% loss),|Minimum = 10ms, Maximum = 30ms, Average = 20ms
      Envoi d’une requête 'Ping'  @ avec 32 octets de données~:|Réponse de @~: |octets=32 |temps=%s~ms|Délai d’attente de la demande dépassé.|Impossible de joindre l’hôte de destination.|Paquets~: envoyés = %s, reçus = %s, perdus = %s (perte 9%%),|Minimum = 10ms, Maximum = 30ms, Moyenne = 20ms
      Ping wird ausgeführt für @ mit 32 Bytes Daten:|Antwort von @: |Bytes=32 |Zeit=%sms|Zeitüberschreitung der Anforderung.|Zielnetz nicht erreichbar.|Pakete: Gesendet = %s, Empfangen = %s, Verloren = %s%n    (9%% Verlust),|Minimum = 10ms, Maximum = 30ms, Mittelwert = 20ms
      Haciendo ping a @ con 32 bytes de datos:|Respuesta desde @: |bytes=32 |tiempo=%sm|Tiempo de espera agotado para esta solicitud.|Host de destino inaccesible.|Paquetes: enviados = %s, recibidos = %s, perdidos = %s%n    (9%% perdidos),|Mínimo = 10ms, Máximo = 30ms, Media = 20ms
      Disparando @ com 32 bytes de dados:|Resposta de @: |bytes=32 |tempo=%sms|Esgotado o tempo limite do pedido.|Host de destino inacessível.|Pacotes: Enviados = %s, Recebidos = %s, Perdidos = %s (9%% de%n   perda),|Mínimo = 10ms, Máximo = 30ms, Média = 20ms
      Esecuzione di Ping @ con 32 byte di dati:|Risposta da @: |byte=32 |durata=%sms|Richiesta scaduta.|Host di destinazione non raggiungibile.|Pacchetti: Trasmessi = %s, Ricevuti = %s,%n    Persi = %s (9%% persi),|Minimo = 10ms, Massimo =  30ms, Medio =  20ms
      Pingen naar @ met 32 bytes aan gegevens:|Antwoord van @: |bytes=32 |tijd=%s ms|Time-out bij opdracht.|De doelhost is niet bereikbaar.|Pakketten: verzonden = %s, ontvangen = %s, verloren = %s%n    (9%% verlies).|Minimum = 10ms, Maximum = 30ms, Gemiddelde = 20ms
      Badanie @ z 32 bajtami danych:|Odpowiedź z @: |bajtów=32 |czas=%sms|Upłynął limit czasu żądania.|Host docelowy jest nieosiągalny.|Pakiety: Wysłane = %s, Odebrane = %s, Utracone = %s%n    (9%% straty),|Minimum = 10 ms, Maksimum = 30 ms, Czas średni = 20 ms
      Příkaz PING na @ - 32 bajtů dat:|Odpověď od @: |bajty=32 |čas=%sms|Vypršel časový limit žádosti.|Cílový hostitel není dostupný.|Pakety: Odeslané = %s, Přijaté = %s, Ztracené = %s (ztráta 9%%),|Minimum = 10ms, Maximum = 30ms, Průměr = 20ms
      32 bayt veri ile @ yoklanıyor:|@ cevabı: |bayt=32 |süre=%sms|İstek zaman aşımına uğradı.|Hedef ana bilgisayara ulaşılamıyor.|Paket: Giden = %s, Gelen = %s, Kaybolan = %s (%%9 kayıp),|En Az = 10ms, En Çok = 30ms, Ortalama = 20ms
      Обмен пакетами с @ по с 32 байтами данных:|Ответ от @: |число байт=32 |время=%sмс|Превышен интервал ожидания для запроса.|Заданный узел недоступен.|Пакетов: отправлено = %s, получено = %s, потеряно = %s%n    (9%% потерь)|Минимальное = 10мсек, Максимальное = 30 мсек, Среднее = 20 мсек
      @ に ping を送信しています 32 バイトのデータ:|@ からの応答: |バイト数 =32 |時間 =%sms|要求がタイムアウトしました。|宛先ホストに到達できません。|パケット数: 送信 = %s、受信 = %s、損失 = %s (9%% の損失)、|最小 = 10ms、最大 = 30ms、平均 = 20ms
      Ping @ 32바이트 데이터 사용:|@의 응답: |바이트=32 |시간=%sms|요청 시간이 만료되었습니다.|대상 호스트에 연결할 수 없습니다.|패킷: 보냄 = %s, 받음 = %s, 손실 = %s (9%% 손실),|최소 = 10ms, 최대 = 30ms, 평균 = 20ms
      正在 Ping @ 具有 32 字节的数据:|来自 @ 的回复： |字节=32 |时间=%s毫秒|请求超时。|TTL 传输中过期。|数据包: 已发送 = %s，已接收 = %s，丢失 = %s（9%% 丢失），|最短 = 10ms，最长 = 30ms，平均 = 20ms
      """;

  private static final String REPLY = "Antwort von 198.51.100.4: Bytes=32 Zeit=8ms TTL=60\n";
  private static final String TIMEOUT = "Zeitüberschreitung der Anforderung.\n";
  private static final String ICMP_ERROR = "Antwort von 198.51.100.1: Zielhost nicht erreichbar.\n";
  private static final String SUMMARY =
      """

          Pakete: Gesendet = 50, Empfangen = 45, Verloren = 5
          Minimum = 8ms, Maximum = 90ms, Mittelwert = 40ms
      """;

  /** The lines of one language, for an IPv4 or an IPv6 address. */
  record Messages(String template, String address) {
    String getLine(int index) {
      return template.split("\\|", -1)[index].replace("@", address).replace('~', '\u00a0');
    }

    String formatReply(int rttMs) {
      String time = getLine(3).formatted(rttMs);
      return getLine(1) + (address.contains(":") ? time + " " : getLine(2) + time + " TTL=60");
    }

    /** Returns a run with two replies, two timeouts and one ICMP error. */
    String formatRequests() {
      String error = getLine(1) + getLine(5);
      return String.join(
          "\r\n", getLine(0), getLine(4), formatReply(10), error, formatReply(30), getLine(4), "");
    }

    String formatCounts(int sentCount, int receivedCount) {
      return "\r\nPing %s:\r\n    %s\r\n"
          .formatted(
              address, getLine(6).formatted(sentCount, receivedCount, sentCount - receivedCount));
    }
  }

  static Stream<Messages> getLanguages() {
    return LANGUAGES
        .lines()
        .flatMap(
            line -> Stream.of("198.51.100.4", "2001:db8::a").map(ip -> new Messages(line, ip)));
  }

  @ParameterizedTest
  @MethodSource("getLanguages")
  void countsIcmpErrorsAsLost(Messages messages) {
    String run = messages.formatRequests() + messages.formatCounts(5, 3) + messages.getLine(7);

    assertThat(readWorst("C:\\>ping h\r\n\r\n" + run + "\r\nControl-C\r\n^C\r\nC:\\>"))
        .isEqualTo("delay 10 jitter 10 loss 0.6");
  }

  @ParameterizedTest
  @MethodSource("getLanguages")
  void countsTheLinesOfATruncatedRun(Messages messages) {
    for (String end : new String[] {"", "^C\r\nPS C:\\Users\\a> ", "STRG+C\r\n", "\r\nPing"}) {
      assertThat(readWorst(messages.formatRequests() + end))
          .isEqualTo("delay 10 jitter 10 loss 0.6");
    }
  }

  @ParameterizedTest
  @MethodSource("getLanguages")
  void readsARunWithNoReply(Messages messages) {
    String header = messages.getLine(0) + "\n";
    String timeouts = (messages.getLine(4) + "\n").repeat(2);
    String errors = (messages.getLine(1) + messages.getLine(5) + "\n").repeat(2);

    assertThat(readWorst(header + timeouts)).isEqualTo("loss 1");
    assertThat(readWorst(header + timeouts + messages.formatCounts(2, 0))).isEqualTo("loss 1");
    assertThat(readWorst(header + errors + messages.formatCounts(2, 2))).isEqualTo("loss 1");
  }

  @ParameterizedTest
  @MethodSource("getLanguages")
  void readsASummaryAlone(Messages messages) {
    assertThat(readWorst(messages.formatCounts(8, 6) + messages.getLine(7)))
        .isEqualTo("delay 10 loss 0.25");
  }

  @Test
  void usesTheSummaryWhenTheFirstRepliesAreMissing() {
    assertThat(readWorst(REPLY + REPLY + SUMMARY)).isEqualTo("delay 20 jitter 0 loss 0.1");
    assertRefused(REPLY + ICMP_ERROR + SUMMARY, "ICMP errors");
  }

  @Test
  void ignoresTimestampsAndATruncatedLastReply() {
    String run = (REPLY + TIMEOUT).replaceAll("(?m)^", "03.05.2025 09:15:02 - ");

    assertThat(readWorst(run)).endsWith("loss 0.5");
    assertThat(readWorst(run + REPLY.substring(0, 28))).endsWith("loss 0.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[...]\n", "Kabel gezogen\n", "Hier war das Kabel gezogen.\n"})
  void refusesATruncatedRunWithAnUnknownLine(String line) {
    assertRefused(REPLY + TIMEOUT + TIMEOUT + line + REPLY, "'" + line.strip() + "' makes");
  }

  @Test
  void ignoresColorCodesAndTheUnicodeNormalForm() {
    String timeout = "\033[31m" + TIMEOUT.replace("ü", "u\u0308") + "\033[0m";

    assertThat(readWorst(REPLY + timeout + TIMEOUT + REPLY)).endsWith("loss 0.5");
  }

  @Test
  void refusesASentenceAfterTheRun() {
    assertRefused(REPLY + REPLY + "\nVielen Dank.\n", "ambiguous");
  }

  @Test
  void refusesASecondRunAndContradictoryCounts() {
    assertRefused(REPLY + SUMMARY + REPLY, "more than one run");
    assertRefused(REPLY + "C:\\>ping h\n" + REPLY, "ambiguous");
    assertRefused(REPLY + SUMMARY.replace("= 45", "= 44"), "disagree");
  }
}
