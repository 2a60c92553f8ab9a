# Set FLUXGATE_IMAGE to an image that you built from fluxgate's Containerfile.
.fluxgate:
  image:
    name: $FLUXGATE_IMAGE
    entrypoint: [""]
  before_script:
    - fluxgate pull

verify:
  extends: .fluxgate
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    # The first run feeds the test report. The second, from the cache, prints and decides.
    - fluxgate verify --strict --format junit > fluxgate.xml || [ $? -eq 1 ]
    - fluxgate verify --strict
  artifacts:
    when: always
    reports:
      junit: fluxgate.xml

diff:
  extends: .fluxgate
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - fluxgate diff --pull --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
