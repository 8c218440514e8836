import java.io.*;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;
import java.util.regex.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.io.compress.*;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.aggregate.ValueAggregatorBaseDescriptor;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.typedbytes.TypedBytesWritable;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.ToolRunner;

/**
 * Lets the differential test use Apache Hadoop many times from one JVM. Each line of stdin is a
 * request in URL-encoded words, and gets one line of stdout: "ok" and an answer, or "failed".
 */
public class Driver {
  static final Configuration CONF = new Configuration();

  public static void main(String[] args) throws IOException {
    CONF.set("hadoop.tmp.dir", args[0]);
    CONF.set("mapreduce.jobtracker.staging.root.dir", args[0]);
    CONF.set("mapreduce.client.progressmonitor.pollinterval", "5");
    CONF.set("mapreduce.client.completion.pollinterval", "5");
    CONF.set("mapreduce.task.io.sort.mb", "1");
    // A cached filesystem would keep the first job's block size.
    CONF.set("fs.file.impl.disable.cache", "true");
    PrintStream answers = System.out;
    System.setOut(System.err);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = requests.readLine()) != null; ) {
      String[] words = line.split(" ", -1);
      Arrays.setAll(words, i -> URLDecoder.decode(words[i], StandardCharsets.UTF_8));
      try {
        answers.println("ok " + serve(words[0], Arrays.copyOfRange(words, 1, words.length)));
      } catch (Exception | LinkageError e) {
        answers.println("failed " + e.toString().replace('\n', ' '));
      }
    }
    System.exit(0);
  }

  static String serve(String request, String[] args) throws Exception {
    switch (request) {
      case "job": return new CountingJob().counters(args);
      case "compress": return compress(args[0], codec(args[1]));
      case "sequence": writeSequence(args); return "";
      case "decode": decode(args[0], args[1]); return "";
      case "lookup": return Integer.toString(lookUp(new Path(args[0])));
      case "find": return find(args[0], args[1]);
      default: throw new IllegalArgumentException(request);
    }
  }

  static class CountingJob extends StreamJob {
    /** Runs the job, and returns its counters as NAME=VALUE, separated by commas. */
    String counters(String[] args) throws Exception {
      // The last job's limit on unique values stays in a static field, where combiners would see it.
      new ValueAggregatorBaseDescriptor().configure(new JobConf(false));
      int status = ToolRunner.run(new Configuration(CONF), this, args);
      if (status != 0) throw new IOException("exit status " + status);
      StringJoiner all = new StringJoiner(",");
      for (Counters.Counter counter : running_.getCounters().getGroup("org.apache.hadoop.mapreduce.TaskCounter")) {
        all.add(counter.getDisplayName() + "=" + counter.getValue());
      }
      return all.toString();
    }
  }

  /** Whether a regular expression matches all of a text, then each match in hexadecimal; or "invalid". */
  static String find(String expression, String text) {
    try {
      Matcher matcher = Pattern.compile(expression).matcher(text);
      StringBuilder found = new StringBuilder().append(matcher.matches());
      for (matcher.reset(); matcher.find(); ) {
        found.append(",").append(new BytesWritable(matcher.group().getBytes(StandardCharsets.UTF_8)));
      }
      return found.toString();
    } catch (PatternSyntaxException e) {
      return "invalid";
    }
  }

  static CompressionCodec codec(String name) {
    return new CompressionCodecFactory(CONF).getCodecByName(name);
  }

  /** Replaces a file with its compressed form, and returns the new name. */
  static String compress(String name, CompressionCodec codec) throws IOException {
    File plain = new File(name);
    try (OutputStream out = codec.createOutputStream(new FileOutputStream(name + codec.getDefaultExtension()))) {
      out.write(Files.readAllBytes(plain.toPath()));
    }
    Files.delete(plain.toPath());
    return name + codec.getDefaultExtension();
  }

  /** FILE KEY-CLASS VALUE-CLASS COMPRESSION CODEC SEED RECORDS. Equal keys get equal values. */
  static void writeSequence(String[] args) throws Exception {
    Class<?> keys = Class.forName(args[1]), values = Class.forName(args[2]);
    Random random = new Random(Long.parseLong(args[5]));
    try (SequenceFile.Writer out = SequenceFile.createWriter(CONF, SequenceFile.Writer.file(new Path(args[0])),
        SequenceFile.Writer.keyClass(keys), SequenceFile.Writer.valueClass(values),
        SequenceFile.Writer.compression(SequenceFile.CompressionType.valueOf(args[3]), codec(args[4])))) {
      for (int i = 0; i < Integer.parseInt(args[6]); i++) {
        Writable key = draw(keys, random);
        out.append(key, draw(values, new Random(key.hashCode())));
        if (random.nextInt(10) == 0) out.sync();
      }
    }
  }

  static Writable draw(Class<?> type, Random random) {
    long n = random.nextLong() >> random.nextInt(64);
    // Eighths print alike on every version of Java.
    double[] special = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, 1e10, 1e-4};
    double x = random.nextInt(8) == 0 ? special[random.nextInt(special.length)] : (short) n / 8.0;
    String text = new String[] {"", "a", "b ", "\u00e9", "\ud83d\ude00"}[random.nextInt(5)] + n % 100;
    byte[] bytes = Arrays.copyOf(Long.toString(n).replace('1', '\u00ff').getBytes(StandardCharsets.ISO_8859_1), random.nextInt(4));
    switch (type.getSimpleName()) {
      case "Text": return new Text(text);
      case "BytesWritable": return new BytesWritable(bytes);
      case "NullWritable": return NullWritable.get();
      case "BooleanWritable": return new BooleanWritable(n < 0);
      case "ByteWritable": return new ByteWritable((byte) n);
      case "ShortWritable": return new ShortWritable((short) n);
      case "IntWritable": return new IntWritable((int) n);
      case "LongWritable": return new LongWritable(n);
      case "VIntWritable": return new VIntWritable((int) n);
      case "VLongWritable": return new VLongWritable(n);
      case "FloatWritable": return new FloatWritable((float) x);
      case "DoubleWritable": return new DoubleWritable(x);
      default:
        Object[] choices = {n, (int) n, (byte) n, x, (float) x, text, n < 0, new org.apache.hadoop.record.Buffer(bytes),
            new ArrayList<>(List.of(text, n)), new LinkedList<>(List.of(x)), new HashMap<>(Map.of(text, 1, "k", 2, "zz", n))};
        TypedBytesWritable typed = new TypedBytesWritable();
        typed.setValue(choices[random.nextInt(choices.length)]);
        return typed;
    }
  }

  /** Decompresses a file, or lists a SequenceFile's settings and then its records in hexadecimal. */
  static void decode(String from, String to) throws IOException {
    byte[] stored = Files.readAllBytes(new File(from).toPath());
    CompressionCodec codec = new CompressionCodecFactory(CONF).getCodec(new Path(from));
    try (PrintStream out = new PrintStream(new BufferedOutputStream(new FileOutputStream(to)))) {
      if (!new String(stored, StandardCharsets.ISO_8859_1).startsWith("SEQ\6")) {
        InputStream in = new ByteArrayInputStream(stored);
        (codec == null ? in : codec.createInputStream(in)).transferTo(out);
        return;
      }
      try (SequenceFile.Reader in = new SequenceFile.Reader(CONF, SequenceFile.Reader.file(new Path(from)))) {
        out.printf("%s %s %s %s%n", in.getKeyClassName(), in.getValueClassName(), in.getCompressionType(),
            in.isCompressed() ? in.getCompressionCodec().getDefaultExtension() : "");
        Writable key = instance(in.getKeyClass()), value = instance(in.getValueClass());
        while (in.next(key, value)) {
          out.println(hex(key) + "\t" + hex(value));
        }
      }
    }
  }

  /** Counts the records of a MapFile that both get and seek find, asked for in a shuffled order. */
  static int lookUp(Path folder) throws IOException {
    try (MapFile.Reader in = new MapFile.Reader(folder, CONF)) {
      List<Map.Entry<WritableComparable<?>, String>> records = new ArrayList<>();
      Writable value = instance(in.getValueClass());
      for (WritableComparable<?> key; in.next(key = (WritableComparable<?>) instance(in.getKeyClass()), value); ) {
        records.add(Map.entry(key, value.toString()));
      }
      Collections.shuffle(records, new Random(1));
      int found = 0;
      for (Map.Entry<WritableComparable<?>, String> r : records) {
        if (in.get(r.getKey(), value) != null && value.toString().equals(r.getValue()) && in.seek(r.getKey())) found++;
      }
      return found;
    }
  }

  static String hex(Writable writable) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writable.write(new DataOutputStream(bytes));
    return new BytesWritable(bytes.toByteArray()).toString();
  }

  static Writable instance(Class<?> type) {
    return (Writable) ReflectionUtils.newInstance(type, CONF);
  }
}
