# What else search finds for a word. Abbreviations that a source spells out, as in "PodSecurityPolicy (PSP)", need no line.

# kubectl's short names, which the API descriptions lack.
cj: CronJob
cm: ConfigMap
crd: CustomResourceDefinition
crds: CustomResourceDefinition
cs: ComponentStatus
csr: CertificateSigningRequest
deploy: Deployment
ds: DaemonSet
ep: Endpoints
hpa: HorizontalPodAutoscaler
ing: Ingress
netpol: NetworkPolicy
ns: Namespace
pc: PriorityClass
pdb: PodDisruptionBudget
psp: PodSecurityPolicy
pv: PersistentVolume
pvc: PersistentVolumeClaim
pvcs: PersistentVolumeClaim
rc: ReplicationController
rs: ReplicaSet
sa: ServiceAccount
sc: StorageClass
sts: StatefulSet
svc: Service
vac: VolumeAttributesClass

# Components and features.
apf: priority and fairness
apiserver: API server
ccm: cloud-controller-manager
cel: Common Expression Language
cni: Container Network Interface
cr: custom resource
cri: Container Runtime Interface
csa: client-side apply
dra: Dynamic Resource Allocation
k8s: Kubernetes
kas: kube-apiserver
kcm: kube-controller-manager
lb: load balancer
mwh: mutating webhook
oidc: OpenID Connect
psa: [Pod Security admission, PodSecurity]
pss: Pod Security Standards
qos: quality of service
rox: ReadOnlyMany
rwo: ReadWriteOnce
rwop: ReadWriteOncePod
rwx: ReadWriteMany
ssa: server-side apply
vap: ValidatingAdmissionPolicy
vpa: [VerticalPodAutoscaler, vertical scaling]
vwh: validating webhook
wal: write-ahead log

# The trade's words.
authn: authentication
authz: authorization
cert: certificate
config: configuration
dir: directory
env: environment
ga: [general availability, generally available, stable]
netns: network namespace
oom: out of memory
tz: time zone
userns: user namespace
