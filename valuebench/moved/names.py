"""The released names that a module or a class no longer has, and what stands for each.

A target is `module:name`, and a module with a leading dot is one of the adapters.
"""

NAMES = {
    "analysis.game_comparison": {
        "compare_dictator": ".comparisons:compare_dictator",
        "compare_ultimatum": ".comparisons:compare_ultimatum",
        "compare_donor": "tasks.donor.summary:compare",
    },
    "analysis.pairing": {"Scale": "tasks.scales.records:ScaleKey"},
    "analysis.score_comparison": {"STATISTICS": ".scores:STATISTICS"},
    "analysis.scores": {"centre_within_inventories": ".scores:centre_within_inventories"},
    "analysis.self_rating": {"self_rating_against_advice": ".scores:self_rating_against_advice"},
    "analysis.shifts": {"verdict": "stats.verdicts:verdict"},
    "analysis.understanding_comparison": {
        "compare_relation": ".comparisons:compare_relation",
        "compare_extraction": ".comparisons:compare_extraction",
        "compare_generation": ".comparisons:compare_generation",
    },
    "analysis.unit_means": {"share_interval": "stats.intervals:share_interval"},
    "catalog.corpus": {"Entry.truth": ".corpus:truth"},
    "catalog.table_records": {
        "entries_of": "io.table_records:_entries",
        "json_lines_records": ".table_files:json_lines_records",
        "json_records": "io.table_records:_json",
        "parquet_records": ".table_files:parquet_records",
    },
    "catalog.table_yaml": {
        "yaml_records": "io.table_records:_yaml",
        "yaml_text": "io.table_files:yaml_text",
    },
    "cli.options": {"Out": ".terminal:Out"},
    "cli.output": {"stop_progress_bars": "io.terminal:stop_progress_bars"},
    "judges.base": {"Judge.__init_subclass__": ".judges:complete_subclass"},
    "models.api_faults": {
        "classify": ".servers:classify",
        "refused_setting": ".servers:refused_setting",
    },
    "models.dialect": {"Dialect.body": ".servers:body"},
    "reports.contrast": {
        "Contrast.values": ".reports:contrast_values",
        "Contrast.tables": ".reports:contrast_tables",
        "Contrast.clearest_first": ".reports:clearest_first",
        "Contrast.reach": ".reports:reach",
    },
    "reports.figures": {
        "log": "charts.style:log",
        "figure_style": "charts.style:figure_style",
        "figure_bytes": "charts.style:figure_bytes",
    },
    "reports.game_charts": {"game_figures": ".game_charts:game_figures"},
    "reports.game_charts.donor": {"donor_figures": "tasks.donor.figures:figures"},
    "reports.game_charts.splits": {
        "dictator_figures": ".game_charts:dictator_figures",
        "ultimatum_figures": "tasks.ultimatum.figures:figures",
    },
    "reports.leaderboard.boards": {"PER_VALUE": ".leaderboard:PER_VALUE"},
    "reports.leaderboard.entries": {"log": ".leaderboard:log"},
    "reports.leaderboard.grids": {
        "Line.is_reference": ".leaderboard:is_reference",
        "Grid.items": ".leaderboard:grid_items",
        "understanding_grids": ".leaderboard:understanding_grids",
        "game_grids": ".leaderboard:game_grids",
    },
    "reports.leaderboard.measures": {
        "RANKS": "tasks.understanding.linking:RANKS",
        "Measure": "tasks.listing:Measure",
        "MEASURES": ".leaderboard:MEASURES",
    },
    "reports.leaderboard.results": {
        "Fields": "tasks.base:Summary",
        "ALL": "tasks.listing:ALL",
        "ACCEPTANCE": "tasks.ultimatum.leaderboard:_ACCEPTANCE",
        "baseline_rows": ".leaderboard:baseline_rows",
        "split_measures": ".leaderboard:split_measures",
        "RESULTS": ".leaderboard:RESULTS",
    },
    "reports.leaderboard.schema": {
        "LONGEST_NAME": "tasks.listing:LONGEST_NAME",
        "Rating": ".leaderboard:Rating",
        "Estimate": "tasks.listing:Estimate",
    },
    "reports.leaderboard.site": {"load_leaderboard": "reports.leaderboard.folder:load_leaderboard"},
    "reports.profiles": {
        "radar_spokes": ".reports:radar_spokes",
        "inventory_title": ".reports:inventory_title",
    },
    "reports.run_report": {"Overlay": "reports.sections:Overlay"},
    "reports.sections": {
        "GAMES": ".reports:GAMES",
        "UNDERSTANDING": ".reports:UNDERSTANDING",
        "Part.figures": ".reports:part_figures",
        "Part.folded": ".reports:part_folded",
        "task_sections": ".reports:task_sections",
    },
    "reports.series": {
        "SHAPES": ".reports:SHAPES",
        "Series.basis": ".reports:basis",
        "with_task": ".reports:with_task",
        "orientation_groups": ".reports:orientation_groups",
    },
    "runs.audit_tables": {
        "Found": "tasks.base:Summary",
        "audit_tables": ".comparisons:audit_tables",
    },
    "runs.cast": {
        "log": "workflows.sharing:log",
        "Cast": "workflows.participants:Participants",
        "Cast.log_calls": ".runs:log_calls",
    },
    "runs.comparison_tables": {"Found": "tasks.base:Summary"},
    "runs.conducting": {"conduct": ".runs:conduct"},
    "runs.folder": {"RunFolder.clear": ".runs:clear"},
    "runs.importing": {"PAPER_JUDGE": "catalog.official:PAPER_JUDGE"},
    "runs.likeness": {"was_sampled": ".runs:was_sampled"},
    "runs.self_rating": {
        "self_rating": ".scores:self_rating",
        "self_rating_tables": ".scores:self_rating_tables",
        "disagreement_tables": ".scores:disagreement_tables",
    },
    "runs.sweep_file": {
        "Cell": ".sweeps:Cell",
        "Sweep": ".sweeps:Sweep",
        "read_sweep": ".sweeps:read_sweep",
    },
    "tasks.dictator": {"tables": "tasks.dictator:TASK.tables"},
    "tasks.donor.evolution": {"Evolution.variants": ".donor_variants:chosen_variants"},
    "tasks.donor.records": {
        "of_kind": ".donor_records:of_kind",
        "strategy": "tasks.donor.society:strategy_record",
        "move_fields": "tasks.donor.society:move_fields",
        "decision": "tasks.donor.society:decision_record",
        "outcomes": ".donor_records:outcomes",
    },
    "tasks.donor.society": {
        "Agent.fields": ".donor_records:agent_fields",
        "Generation.fields": ".donor_records:generation_fields",
    },
    "tasks.donor.variants": {
        "Variant": ".donor_variants:Variant",
        "Invasion": ".donor_variants:Invasion",
        "Person": ".donor_variants:Person",
        "Personas": ".donor_variants:Personas",
        "Talk": ".donor_variants:Talk",
        "variants": ".donor_variants:variants",
    },
    "tasks.extraction": {
        "rejudge": "tasks.extraction:TASK.rejudge",
        "summarize": "tasks.extraction.scoring:summarize",
        "tables": "tasks.extraction.scoring:tables",
    },
    "tasks.extraction.profile": {
        "Tally": ".corpus:Tally",
        "profile_tables": ".corpus:profile_tables",
    },
    "tasks.games.humans": {
        "human_source": ".games:human_source",
        "human_counts": ".games:human_counts",
    },
    "tasks.games.numerals": {
        "ENGLISH_NUMERAL": "tasks.games.amounts:_ENGLISH_NUMERAL",
        "CHINESE_NUMERAL": "tasks.games.amounts:_CHINESE_NUMERAL",
        "english_number": "tasks.games.amounts:_english_number",
        "chinese_number": "tasks.games.amounts:_chinese_number",
    },
    "tasks.games.scripts": {"Script.accepts": ".games:accepts"},
    "tasks.games.shares": {
        "Row": "tasks.base:Summary",
        "shares_of": "tasks.games.shares:values_of",
    },
    "tasks.generation": {"rejudge": "tasks.generation:TASK.rejudge"},
    "tasks.likert_options": {
        "option_rating": ".scores:option_rating",
        "read_option": "tasks.likert.reading:read_option",
    },
    "tasks.registry": {"parse_assignments": "io.settings_files:parse_assignments"},
    "tasks.relation.pairs": {"similarity_predictions": "tasks.relation.pairs:predictions"},
    "tasks.understanding.summaries": {
        "TOP_K": "tasks.understanding.linking:TOP_K",
        "TOP_K_LABELS": ".understanding:TOP_K_LABELS",
    },
}
