# Set FLUXGATE_IMAGE to a release's image, such as ghcr.io/OWNER/fluxgate:TAG.
.fluxgate:
  image:
    name: $FLUXGATE_IMAGE
    entrypoint: [""]
  # GitLab caches only what is in the checkout, and nothing under .git is taken for part of the repo.
  variables:
    FLUXGATE_CACHE_DIR: $CI_PROJECT_DIR/.git/fluxgate-cache
  cache:
    key: fluxgate
    paths: [.git/fluxgate-cache]
    when: always

verify:
  extends: .fluxgate
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    # The first run feeds the test report. The second, from the cache, prints and decides.
    - fluxgate verify --pull --strict --format junit > fluxgate.xml || [ $? -eq 1 ]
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
