# Names the claim, the access and the Secret. Empty means the release's name.
name: ""
# Names both the BucketClass and the BucketAccessClass.
class: seaweedfs
