// Protects 5G NAS messages with free5GC's library, under NEA2 and NIA2. It reads a list of cases as JSON, and writes the
// list of protected messages. Bytes are in base64.
package main

import (
	"bytes"
	"encoding/json"
	"os"

	"github.com/free5gc/nas"
	"github.com/free5gc/nas/nasMessage"
	"github.com/free5gc/nas/security"
)

type request struct {
	CipherKey, IntegrityKey, Message []byte
	Overflow                         uint16
	Sqn, Direction, HeaderType       uint8
	Is3gppAccess                     bool
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func protect(r request) []byte {
	must(nas.NewMessage().PlainNasDecode(&r.Message))
	var count security.Count
	count.Set(r.Overflow, r.Sqn)
	bearer := security.BearerNon3GPP
	if r.Is3gppAccess {
		bearer = security.Bearer3GPP
	}

	body := r.Message
	if r.HeaderType == nas.SecurityHeaderTypeIntegrityProtectedAndCiphered ||
		r.HeaderType == nas.SecurityHeaderTypeIntegrityProtectedAndCipheredWithNew5gNasSecurityContext {
		must(security.NASEncrypt(security.AlgCiphering128NEA2, [16]byte(r.CipherKey), count.Get(), bearer, r.Direction, body))
	}
	mac, err := security.NASMacCalculate(security.AlgIntegrity128NIA2, [16]byte(r.IntegrityKey), count.Get(), bearer,
		r.Direction, append([]byte{count.SQN()}, body...))
	must(err)

	header := nasMessage.NewSecurityProtected5GSNASMessage(0)
	header.SetExtendedProtocolDiscriminator(nasMessage.Epd5GSMobilityManagementMessage)
	header.SetSecurityHeaderType(r.HeaderType)
	header.SetMAC([4]byte(mac))
	header.SetSQN(count.SQN())
	var protected bytes.Buffer
	must(header.EncodeSecurityProtected5GSNASMessage(&protected))
	return append(protected.Bytes(), body...)
}

func main() {
	var requests []request
	must(json.NewDecoder(os.Stdin).Decode(&requests))
	var answers [][]byte
	for _, r := range requests {
		answers = append(answers, protect(r))
	}
	must(json.NewEncoder(os.Stdout).Encode(answers))
}
