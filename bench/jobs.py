"""Every job that is timed, with its goal. `{name}` stands for the path of a workload."""

from dataclasses import dataclass

from bench.peers.task import BINS, REPEATS, TRIVIAL_MODEL, Task

ALL_PEERS = ("polars", "duckdb", "pandas")
FAST_PEERS = ("polars", "duckdb")  # for jobs that scikit-learn cannot do, or not in minutes


@dataclass(frozen=True)
class Race:
    """mleval against other tools. The goal is the best peer's time over mleval's."""

    name: str
    command: str  # the task's file is added to it
    task: Task
    goal: float = 2
    memory_mib: int | None = None
    peers: tuple[str, ...] = ALL_PEERS


@dataclass(frozen=True)
class Cost:
    """One command against a lighter one. The limit is the command's time over the base's."""

    name: str
    command: str
    base: str
    limit: float


CONFUSION, REGRESS, SCORE = "mleval-confusion", "mleval-regress", "mleval-score"
BY_STORE = f"{REGRESS} --by store -m mse,mae,r2"
CLASS_SCORES = f"{SCORE} -s 'p_*'"
SPLIT, KFOLD = "mleval-split -o {out}", "mleval-kfold"
CV = f"mleval-cv -a y -m rmse --contiguous -M 'trivial={TRIVIAL_MODEL}'"

# fmt: off
HEADLINES = [
    Race("confusion", CONFUSION, Task("confusion", "{labels}"), 10, 16),
    Race("confusion-quoted", CONFUSION, Task("confusion", "{labels_quoted}"), 8, 16),
    Race("confusion-21841-classes", CONFUSION, Task("confusion", "{classes_21841}"), 4, 128),
    Race("confusion-wide", CONFUSION, Task("confusion", "{wide}"), 4, 16),
    Race("confusion-gzip", CONFUSION, Task("confusion", "{labels_gzip}"), 3, 32),
    Race("regress", REGRESS, Task("regress", "{numbers}"), 4, 16),
    Race("regress-20k-groups", BY_STORE, Task("regress", "{groups_20k}", by="store"), 5, 48),
    Race("score", SCORE, Task("auc", "{scores}"), 4, 200),
    Race("score-log-loss", f"{CLASS_SCORES} -m log_loss", Task("log_loss", "{probabilities_10}"), 4, 16),
    Race("split-stratified", f"{SPLIT} --stratify actual", Task("split", "{labels}", scheme="stratified"), 6, 100),
    Race("kfold-stratified", f"{KFOLD} --stratify actual", Task("kfold", "{labels}", scheme="stratified"), 5, 100),
    Race("confusion-ci-100k-rows", f"{CONFUSION} --ci", Task("bootstrap", "{labels_100k}"), 200, peers=("pandas",)),
    Race("confusion-1k-rows", CONFUSION, Task("confusion", "{labels_1k}"), 10),
    Race("regress-1k-rows", REGRESS, Task("regress", "{numbers_1k}"), 10),
    Race("score-1k-rows", SCORE, Task("auc", "{scores_1k}"), 10),
]

# The peers only hash a group's key, where mleval also balances the parts.
SCHEMES = [
    ("random", "", "random", "{labels}", ALL_PEERS),
    ("binned", f"--stratify cost --bins {BINS}", "binned", "{visits}", ALL_PEERS),
    ("grouped", "--group patient", "grouped", "{visits}", FAST_PEERS),
    ("grouped-stratified", "--group patient --stratify actual", "grouped", "{visits}", FAST_PEERS),
    ("time", "--time time", "timed", "{visits}", FAST_PEERS),
    ("hash", "--hash id", "hashed", "{labels}", FAST_PEERS),
]

RACES = [
    *HEADLINES,
    Race("confusion-zstd", CONFUSION, Task("confusion", "{labels_zstd}")),
    Race("confusion-5000-parts", CONFUSION, Task("confusion", "{labels_parts}")),
    Race("confusion-backslashes", CONFUSION, Task("confusion", "{labels_escaped}", backslash=True), peers=("duckdb", "pandas")),
    Race("confusion-join", CONFUSION + " --truth {labels_truth} --id id", Task("confusion", "{labels_shuffled}", truth="{labels_truth}")),
    Race("confusion-long-labels", CONFUSION, Task("confusion", "{labels_long}")),
    Race("confusion-non-ascii", CONFUSION, Task("confusion", "{labels_foreign}")),
    Race("confusion-patterned-keys", CONFUSION, Task("confusion", "{labels_patterned}")),
    Race("confusion-weights", f"{CONFUSION} -w weight", Task("confusion", "{labels_weighted}", weighted=True)),
    Race("confusion-21841-classes-json", f"{CONFUSION} -f json", Task("confusion", "{classes_21841}")),
    Race("regress-semicolons", REGRESS, Task("regress", "{numbers_semicolons}", separator=";", decimal_comma=True)),
    Race("regress-spaces", REGRESS, Task("regress", "{numbers_spaces}", separator=" ")),
    Race("regress-exponents", REGRESS, Task("regress", "{numbers_exponents}")),
    Race("regress-19-digits", REGRESS, Task("regress", "{numbers_numpy}")),
    Race("regress-weights", f"{REGRESS} -w weight", Task("regress", "{numbers_weighted}", weighted=True)),
    Race("regress-20k-groups-tsv", f"{BY_STORE} -f tsv", Task("regress", "{groups_20k}", by="store")),
    Race("regress-20k-groups-json", f"{BY_STORE} -f json", Task("regress", "{groups_20k}", by="store")),
    Race("regress-1m-groups", f"{BY_STORE} -f tsv", Task("regress", "{groups_1m}", by="store")),
    Race("regress-medae", f"{REGRESS} -m medae", Task("medae", "{numbers}")),
    Race("regress-spearman", f"{REGRESS} -m spearman", Task("spearman", "{numbers}")),
    Race("score-ties", SCORE, Task("tallied_auc", "{scores_tied}")),
    Race("score-sorted", SCORE, Task("auc", "{scores_sorted}")),
    Race("score-weights", f"{SCORE} -w weight", Task("tallied_auc", "{scores_weighted}", weighted=True)),
    Race("score-auc-ovr", CLASS_SCORES, Task("auc_ovr", "{probabilities_10}"), peers=("polars", "pandas")),
    Race("score-auc-ovo", f"{CLASS_SCORES} -m roc_auc_ovo", Task("auc_ovo", "{probabilities_10}"), peers=("polars", "pandas")),
    Race("score-1000-classes", CLASS_SCORES, Task("auc_ovr", "{probabilities_1000}"), peers=("polars",)),
    Race("score-1000-classes-log-loss", f"{CLASS_SCORES} -m log_loss", Task("log_loss", "{probabilities_1000}")),
    *(
        Race(f"{question}-{name}", f"{command} {options}", Task(question, file, scheme=scheme), peers=peers)
        for question, command in (("split", SPLIT), ("kfold", KFOLD))
        for name, options, scheme, file, peers in SCHEMES
    ),
    Race("kfold-contiguous", f"{KFOLD} --contiguous", Task("kfold", "{labels}", scheme="contiguous"), peers=FAST_PEERS),
    Race("kfold-repeats", f"{KFOLD} --repeats {REPEATS}", Task("kfold", "{labels}", scheme="repeated")),
    Race("kfold-leave-one-out", f"{KFOLD} --leave-one-out --group site", Task("kfold", "{visits}", scheme="each_group"), peers=FAST_PEERS),
    Race("compare", "mleval-compare -p old -p new", Task("compare", "{two_models}")),
    Race("cv", CV, Task("cross_validate", "{features}"), 4, peers=("pandas",)),
]

COSTS = [
    Cost("pipe-confusion", "cat {labels} | " + CONFUSION, "cat {labels} | cat >/dev/null", 1.3),
    Cost("pipe-regress", "cat {numbers} | " + REGRESS, "cat {numbers} | cat >/dev/null", 1.3),
    Cost("5000-parts-over-one-file", CONFUSION + " {labels_parts}", CONFUSION + " {labels}", 2),
    Cost("ties-over-distinct-scores", SCORE + " {scores_tied}", SCORE + " {scores}", 1),
    Cost("sorted-over-shuffled-scores", SCORE + " {scores_sorted}", SCORE + " {scores}", 1),
    Cost("ci-confusion", CONFUSION + " --ci {labels}", CONFUSION + " {labels}", 1.5),
    Cost("ci-regress", REGRESS + " --ci {numbers}", REGRESS + " {numbers}", 5),
    Cost("ci-score", SCORE + " --ci {scores}", SCORE + " {scores}", 5),
    # Ten times as much of one thing.
    Cost("growth-rows-confusion", CONFUSION + " {labels}", CONFUSION + " {labels_1m}", 11),
    Cost("growth-rows-regress", REGRESS + " {numbers}", REGRESS + " {numbers_1m}", 11),
    Cost("growth-rows-score", SCORE + " {scores}", SCORE + " {scores_1m}", 13),
    Cost("growth-rows-kfold", KFOLD + " --stratify actual {labels}", KFOLD + " --stratify actual {labels_1m}", 11),
    Cost("growth-classes", CONFUSION + " {classes_21841}", CONFUSION + " {classes_2184}", 11),
    Cost("growth-groups", BY_STORE + " {groups_200k}", BY_STORE + " {groups_20k}", 11),
    Cost("growth-columns", CONFUSION + " {columns_280}", CONFUSION + " {columns_28}", 11),
]
# fmt: on

# These run with one thread and with two, under the name threads-NAME.
THREADED = [race for race in HEADLINES if race.memory_mib]
