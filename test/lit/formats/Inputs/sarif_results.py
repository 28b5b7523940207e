"""Prints a line for each result of the SARIF log on standard input."""

import json
import sys

log = json.load(sys.stdin)
assert log["version"] == "2.1.0"
(run,) = log["runs"]
rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
for result in run["results"]:
    assert result["ruleId"] in rules, result["ruleId"]
    where = result["locations"][0]["physicalLocation"]
    place = where["artifactLocation"]["uri"]
    if "region" in where:
        place += f":{where['region']['startLine']}"
    print(result["level"], result["ruleId"], place, result["message"]["text"])
